package dev.sameshape.cli.sql;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** What the commands that read HiveQL are told of the warehouse's tables and variables. */
final class Warehouse {
  @Option(
      names = "--ddl",
      paramLabel = "FILE",
      description =
          "CREATE TABLE and CREATE VIEW statements, or a folder of them. May be repeated.")
  private List<String> ddl = new ArrayList<>();

  @Option(
      names = "--database",
      paramLabel = "NAME",
      description = "The database of names that give none.")
  String database = "";

  @Option(
      names = {"-d", "--define"},
      paramLabel = "NAME=VALUE",
      description = "The value of a variable in the scripts. May be repeated.")
  Map<String, String> defined = new LinkedHashMap<>();

  List<String> ddlFiles(boolean shellToo) throws IOException {
    return ddl.isEmpty() ? ddl : SqlFiles.list(ddl, shellToo);
  }
}
