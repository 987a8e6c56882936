"""What campaigns are made of: a package for each mechanic, and the reports that gather them."""
