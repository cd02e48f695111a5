"""Excel workbooks. Import these modules only when needed: openpyxl is slow to import."""
