"""Export and import, as JSON or as a spreadsheet."""
