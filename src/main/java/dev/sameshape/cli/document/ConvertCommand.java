package dev.sameshape.cli.document;

import dev.sameshape.format.Format;
import picocli.CommandLine.Command;

@Command(
    name = "convert",
    description = "Converts XML or a flat file to JSON, as xml_to_json and csv_to_json do.",
    footer = {
      "  sameshape convert --array-keys Orders.Order,Items.Item --pretty orders.xml",
      "  sameshape convert --lines --option forceTextKeys=Title < one-a-line.txt",
      "  sameshape convert --encoding windows-1252 --footer 1 report.tsv"
    })
public final class ConvertCommand extends ReshapeCommand {
  @Override
  Format format() {
    return Format.XML;
  }
}
