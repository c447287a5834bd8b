"""What is made from themes for a reader: quotations, breakdowns, a spreadsheet and a report."""
