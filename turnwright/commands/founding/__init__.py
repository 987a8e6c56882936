"""Ways to bring powers into a game: a checked sheet, a spreadsheet, or a sheet that is made up."""
