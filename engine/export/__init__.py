"""Images, reports and spreadsheets."""
