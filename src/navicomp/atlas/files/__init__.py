"""Reading and writing atlases as CSV, TSV, xlsx, JSON and GeoJSON."""
