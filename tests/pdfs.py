"""Made-up character sheets, as the boxes of the two forms and as PDFs."""

import io

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, StreamObject, TextStringObject

BEYOND = {
    "CharacterName": "Wren Ashgrove",
    "CLASS  LEVEL": "Paladin 3 / Warlock 2",
    "PLAYER NAME": "quennell_99",
    "STR": "16",
    "STRmod": "+3",
    "DEX": "8",
    "DEXmod ": "-1",
    "CON": "14",
    "CONmod": "+2",
    "INT": "10",
    "INTmod": "+0",
    "WIS": "12",
    "WISmod": "+1",
    "CHA": "17",
    "CHamod": "+3",
    "WisProf": "•",
    "ChaProf": "•",
    "ST Strength": "+4",
    "ST Wisdom": "+4",
    "ST Charisma": "+6",
    "AthleticsProf": "P",
    "Athletics": "+6",
    "Stealth ": "+0",
    "PersuasionProf": "E",
    "Persuasion": "+9",
    "Defenses": "Resistances - Cold, Necrotic\nImmunities - Disease, Frightened",
    "Init": "+4",
    "AC": "19",
    "MaxHP": "47",
    "TempHP": "--",
    "Total": "3d10 + 2d8",
    "Actions1": "=== SPECIAL === \nLay On Hands: Healing Pool • 15 / Long Rest \nIt heals. 3 / Long Rest is not this.",
    "FeaturesTraits1": "* Winter's Step • HB 4 \nSome words.\n\n   | 2 / Short Rest • 1 Bonus Action",
    "Wpn Name": "Warhammer, +1",
    "Wpn1 AtkBonus": "+8",
    "Wpn1 Damage": "1d8+6 Bludgeoning",
    "Wpn Name 2": "Eldritch Blast",
    "Wpn2 AtkBonus ": "+6",
    "Wpn2 Damage ": "1d10+3 Force",
    "spellCastingAbility0": "CHA / CHA",
    "spellSaveDC0": "15 / 14",
    "spellAtkBonus0": "+6 / +6",
    "spellHeader0": "=== CANTRIPS ===",
    "spellSlotHeader0": "(At Will)",
    "spellName0": "Eldritch Blast",
    "spellHeader1": "=== 1st LEVEL ===",
    "spellSlotHeader1": "3 Slots OOO | 2 Pact OO",
    "spellName1": "Bless",
    "spellName2": "Rime Bolt [R]",
    "spellDuration2": "Concentration, up to 1 minute",
    "Backstory": "Raised by herons in the Sallow Fens.",
}
FILLABLE = {
    "ClassLevel": "Rogue4 Wizard1",
    "PlayerName": "Quennell",
    "CharacterName": "Tam",
    "STR": "-1",
    "STRmod": "9",
    "DEX": "4",
    "DEXmod ": "18",
    "CON": "12",
    "INT": "+2",
    "INTmod": "15",
    "WIS": "10",
    "CHA": "11",
    "AC": "15 (17)",
    "HPMax": "",
    "HPCurrent": "20/31",
    "Check Box 18": "/Yes",
    "Check Box 39": "/Yes",
    "Wpn Name": "Rapier",
    "Wpn1 Damage": "1d8",
    "Wpn Name 2": "Spear",
    "Wpn2 AtkBonus ": "2",
    "Wpn2 Damage ": "1d6/8-1 P",
    "SlotsTotal 19": "2",
    "Spells 1015": "sleep (WIS DC 13)",
}


def pdf(boxes, *, indexed=False, pages=1, picture=False, password=None, cipher="RC4-128"):
    """Without `indexed` the file has no index of its form, as D&D Beyond's have none."""
    writer = PdfWriter()
    page, *_ = [writer.add_blank_page(612, 792) for _ in range(pages)]
    widgets = ArrayObject()
    for name, text in boxes.items():
        value = NameObject(text) if text == "/Yes" else TextStringObject(text)
        widget = {"/Subtype": NameObject("/Widget"), "/T": TextStringObject(name), "/V": value}
        widgets.append(writer._add_object(_dictionary(widget)))
    page[NameObject("/Annots")] = widgets
    if indexed:
        writer.root_object[NameObject("/AcroForm")] = _dictionary({"/Fields": widgets})
    if picture:
        image = StreamObject()
        image.update(_dictionary({"/Subtype": NameObject("/Image"), "/Width": NumberObject(1)}))
        image.set_data(b"\x80" * 3_000_000)
        page[NameObject("/Resources")] = _dictionary({"/XObject": _dictionary({"/Im0": writer._add_object(image)})})
    if password is not None:
        writer.encrypt(password, "owner", algorithm=cipher)
    out = io.BytesIO()
    writer.write(out)
    return out.getvalue()


def _dictionary(values):
    return DictionaryObject({NameObject(key): value for key, value in values.items()})
