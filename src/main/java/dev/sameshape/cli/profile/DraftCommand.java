package dev.sameshape.cli.profile;

import static java.util.Objects.requireNonNull;

import dev.sameshape.cli.contract.NamedContract;
import dev.sameshape.cli.io.Subcommand;
import dev.sameshape.cli.io.Terminal;
import dev.sameshape.contract.Contract;
import dev.sameshape.profile.draft.Draft;
import dev.sameshape.profile.draft.DraftUpdate;
import dev.sameshape.profile.draft.Outline;
import dev.sameshape.profile.draft.Records;
import dev.sameshape.tree.CallException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "draft",
    description = "Prints a contract that loads all of some samples, a profile or a schema.",
    footer = {
      "  sameshape draft --records Response.Orders.Order monday.json > Order.json",
      "  sameshape draft --tables samples/ > Events.json",
      "  sameshape draft --update Order.json --since monday.json samples/",
      "  sameshape draft --schema ordersV0.json --root GetOrdersResponse --records payload.Orders",
      "  sameshape draft --xsd camt.053.001.02.xsd --records Document.BkToCstmrStmt.Stmt.Ntry"
    })
public final class DraftCommand extends Subcommand {
  @Option(
      names = "--records",
      paramLabel = "PATH",
      description = "The values that become rows. May be repeated. Default: the document.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--depth",
      paramLabel = "N",
      description =
          "The most levels of fields; deeper objects stay JSON text. Default: "
              + Draft.DEPTH
              + " or, for a schema, as many as keep it within "
              + Draft.SCHEMA_FIELDS
              + " fields.")
  private @Nullable Integer depth;

  @Option(
      names = "--tables",
      description =
          "Make each list of objects a table, and flatten lone objects into snake-case columns.")
  private boolean tables;

  @Option(
      names = "--update",
      paramLabel = "CONTRACT",
      description = "Print this contract, as it is, with fields for the new paths appended.")
  private @Nullable String old;

  @Option(
      names = "--since",
      paramLabel = "PROFILE",
      description = "With --update: leave out the paths that this earlier profile has.")
  private @Nullable String since;

  @Option(
      names = "--contracts",
      paramLabel = "DIR",
      description = "With --update: the folder that has the contract's interface.")
  private @Nullable Path contracts;

  @Mixin private OutlineSource source;

  @Override
  protected int run(Terminal terminal) throws IOException {
    if (depth != null && (depth < 1 || depth > Draft.DEPTH)) {
      throw new CallException("--depth must be from 1 to " + Draft.DEPTH);
    }
    if (old != null) {
      terminal.out().print(updated(NamedContract.of(old, contracts), terminal));
      return OK;
    } else if (since != null || contracts != null) {
      throw new CallException("--since and --contracts go only with --update");
    }
    Records records = new Records(paths);
    Outline outline = source.read(records, terminal);
    if (tables) {
      outline = outline.forTables(records);
    }
    Draft draft = depth == null ? Draft.of(outline, records) : Draft.of(outline, records, depth);
    terminal.out().println((tables ? draft.asTables() : draft).text(true));
    if (depth == null && draft.cutDepth() > 0) {
      terminal.complain(
          "the draft is cut at depth "
              + draft.cutDepth()
              + ", where objects stay JSON text; choose with --depth and --records");
    }
    return OK;
  }

  private String updated(NamedContract named, Terminal terminal) throws IOException {
    if (!paths.isEmpty() || depth != null || source.isSchema()) {
      throw new CallException("--update takes samples or profiles, and the contract's own records");
    }
    Contract contract = named.contract();
    source.samples.follow(contract);
    DraftUpdate update =
        new DraftUpdate(contract, named.inherited(), source.read(new Records(null), terminal));
    if (since != null) {
      update.since(Outline.of(new Samples().profile(Collections.singletonList(since), terminal)));
    }
    return update.appendTo(requireNonNull(named.texts().get(contract.name())));
  }
}
