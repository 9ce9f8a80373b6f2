package dev.sameshape.table.dialect;

/** Hive with AWS Glue as its catalog, which has no temporary tables. */
final class GlueDialect extends HiveDialect {
  GlueDialect(TableFormat storage, String prefix) {
    super(storage, prefix);
  }

  @Override
  public boolean hasSessionTables() {
    return false;
  }
}
