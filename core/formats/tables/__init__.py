"""CSV, TSV, Excel workbooks and other programs' JSON: whatever has named columns or keys."""
