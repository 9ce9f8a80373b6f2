package dev.sameshape.cli.profile;

import static dev.sameshape.tree.Spelling.count;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.cli.contract.NamedContract;
import dev.sameshape.cli.io.Documents;
import dev.sameshape.cli.io.Subcommand;
import dev.sameshape.cli.io.Terminal;
import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Rule;
import dev.sameshape.contract.Violation;
import dev.sameshape.contract.change.Comparison;
import dev.sameshape.contract.load.Contracts;
import dev.sameshape.contract.map.PayloadMapper;
import dev.sameshape.contract.map.Violations;
import dev.sameshape.format.Format;
import dev.sameshape.profile.Profile;
import dev.sameshape.profile.draft.DraftUpdate;
import dev.sameshape.profile.draft.Misfits;
import dev.sameshape.profile.draft.Outline;
import dev.sameshape.profile.draft.Repairs;
import dev.sameshape.profile.draft.Sampler;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code draft --update}. It reads the samples for their shape, for what the contract cannot hold,
 * again after each round of new lists, and for what the updated one still cannot.
 */
public final class ContractUpdate {
  private final Samples samples;
  private final List<String> files;
  private final Terminal terminal;
  private final Bytes standardInput;

  /** Whether some samples are profiles, or a pipe that cannot be read again. */
  private boolean arePartial;

  private boolean needsDecision;

  public ContractUpdate(Samples samples, List<String> files, Terminal terminal) throws IOException {
    this.samples = samples;
    this.files = files;
    this.terminal = terminal;
    standardInput =
        Documents.orStandardInput(files).contains("-")
            ? Limits.newBuffer().appendAll(terminal.in(), length -> {}).from(0)
            : Bytes.of("");
  }

  /** Prints the updated contract, and gives the exit code. */
  int run(NamedContract named, @Nullable String since) throws IOException {
    String text = text(named, since);
    terminal.out().print(text);
    if (named.texts().containsValue(text)) {
      terminal.complain("the contract is unchanged");
    }
    return reportViolations(named.edited(text)) || needsDecision
        ? Subcommand.BAD_DATA
        : Subcommand.OK;
  }

  /** The updated contract. The terminal is told what has changed, and what a person must decide. */
  public String text(NamedContract named, @Nullable String since) throws IOException {
    Contract old = named.contract();
    samples.follow(old);
    Sampler sampler = Sampler.following(old);
    samples.prepare = sampler;
    Profile profile = profile();
    if (sampler.splits() && samples.hasStored) {
      throw new CallException(
          old.name() + " has a table for each kind, so its update needs documents, not a profile");
    }
    Set<String> decisions = new LinkedHashSet<>();
    String repaired =
        repair(named, requireNonNull(named.texts().get(old.name())), profile, decisions);
    DraftUpdate update =
        new DraftUpdate(
            named.edited(repaired), named.inherited(), sampler.explain(Outline.of(profile), true));
    if (since != null) {
      update.since(Outline.of(new Samples().profile(singletonList(since), terminal)));
    }
    String text = update.appendTo(repaired);
    new Comparison(old, named.edited(text))
        .differences()
        .forEach(difference -> terminal.complain(difference.toString()));
    update.remarks().forEach(terminal::complain);
    decisions.forEach(terminal::complain);
    needsDecision = !decisions.isEmpty();
    return text;
  }

  /** Values that were repeated show their own misfits only once they are read as a list. */
  private String repair(NamedContract named, String text, Profile profile, Set<String> decisions)
      throws IOException {
    Contract contract = named.edited(text);
    Misfits misfits = new Misfits(contract);
    check(contract, misfits::add);
    misfits.arePartial = arePartial;
    Repairs repairs = new Repairs(contract, text, named.inherited(), profile, misfits);
    decisions.addAll(repairs.decisions);
    return misfits.hasRepeats() && !repairs.text().equals(text)
        ? repair(named, repairs.text(), profile, decisions)
        : repairs.text();
  }

  private Profile profile() throws IOException {
    if (standardInput.length() == 0) {
      return samples.profile(files, terminal);
    }
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    try {
      return samples.profile(files, replay(said));
    } finally {
      terminal.err().print(new String(said.toByteArray(), UTF_8));
      terminal.err().flush();
    }
  }

  private Terminal replay(ByteArrayOutputStream said) {
    return new Terminal(
        new ByteArrayInputStream(
            standardInput.array(), standardInput.start(), standardInput.length()),
        said,
        said);
  }

  /** What cannot be read was reported when the profile was made. */
  private void check(Contract contract, Consumer<Violation> sink) throws IOException {
    PayloadMapper mapper =
        new PayloadMapper(new Contracts(Collections.emptyList()), null, contract, null);
    List<String> readable = new ArrayList<>(Documents.files(files));
    arePartial |=
        readable.removeIf(file -> !file.equals("-") && !Files.isRegularFile(Paths.get(file)));
    if (readable.isEmpty()) {
      return;
    }
    samples.documents.forEach(
        readable,
        replay(new ByteArrayOutputStream()),
        document -> {
          if (document.format() == Format.JSON && Profile.isOne(document.content.bytes())) {
            arePartial = true;
          } else {
            Violations violations = new Violations();
            mapper.map(document.content, violations);
            violations.list().forEach(sink);
          }
        });
  }

  private boolean reportViolations(Contract contract) throws IOException {
    Map<String, Long> counts = new LinkedHashMap<>();
    check(contract, violation -> counts.merge(describe(violation), 1L, Long::sum));
    counts.forEach(
        (what, times) ->
            terminal.complain("the samples still have " + count(times, "violation") + " " + what));
    return !counts.isEmpty();
  }

  private static String describe(Violation violation) {
    String what =
        "of the rule "
            + violation.rule()
            + (violation.field() == null ? "" : " in " + violation.field());
    if (violation.rule() == Rule.MISSING) {
      return what + ". Add the path that it has moved to, make it optional, or retire it";
    } else if (violation.rule() == Rule.TYPE && violation.field() != null) {
      return what
          + ". Give it nullValues, a format, another path or another type. A String takes objects with \"scalar\": false";
    }
    return what + ", which sameshape check lists";
  }
}
