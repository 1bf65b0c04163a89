from bot.transfer import document, spreadsheet
from bot.transfer.document import Parcel
from rules import limits
from rules.refusal import Refused


def require_small(size: int) -> None:
    if size > limits.IMPORT_BYTES:
        raise Refused("Nothing was imported. The file is over 1 MB: split it, or remove what is not a character.")


def read(filename: str, data: bytes) -> Parcel:
    try:
        text = data.decode("utf-8-sig")
        is_json = filename.lower().endswith(".json") or text.lstrip().startswith("{")
        parcel = document.read(text) if is_json else spreadsheet.read(text)
    except UnicodeDecodeError as error:
        raise Refused("Nothing was imported. The file is not UTF-8 text: save it as “CSV UTF-8”.") from error
    except Refused as refusal:
        raise Refused(f"Nothing was imported. {refusal}") from refusal
    if len(parcel.arrivals) > limits.CHARACTERS:
        raise Refused(f"Nothing was imported. A server holds at most {limits.CHARACTERS} characters.")
    return parcel
