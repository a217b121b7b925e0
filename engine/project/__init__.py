"""The .fourfold file: a zip of JSON and Parquet, described in docs/project-file.md."""
