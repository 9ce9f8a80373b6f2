package dev.sameshape.table.dialect;

/** How generated tables are stored. */
public enum TableFormat {
  ORC,
  PARQUET,
  ICEBERG,
  DELTA;

  /** Whether it is a table format, which keeps its own schema, and not just files. */
  public boolean isLakehouse() {
    return this == ICEBERG || this == DELTA;
  }
}
