package dev.sameshape.contract;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.tree.DataException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way in which a payload breaks its contract. It is immutable. */
public final class Violation {
  /** The reason why a flat file is unrecognized. The value then names the columns that it lacks. */
  public static final String NO_HEADER = "no row is a header with the contract's columns";

  /** The reason why a field that is not sensitive got no value. */
  public static final String MARKED =
      "the contract ignores that value, or another field marks it as sensitive";

  private static final String MISSHAPEN =
      "it stands where members belong, does not decode, or is a row whose cells do not match the header";

  /** The rules about one value that a field read. */
  private static final Set<Rule> OF_ONE_VALUE =
      EnumSet.of(Rule.TYPE, Rule.ENUM, Rule.PATTERN, Rule.RANGE, Rule.DUPLICATE, Rule.ORDER);

  private final @Nullable Field field;
  private final String path;
  private final Rule rule;
  private final @Nullable String value;

  /** What a message says beyond the rule. */
  private final @Nullable String reason;

  private final boolean isWithheld;

  public Violation(
      @Nullable Field field,
      String path,
      Rule rule,
      @Nullable String value,
      @Nullable String reason) {
    this(field, path, rule, value, reason, false);
  }

  private Violation(
      @Nullable Field field,
      String path,
      Rule rule,
      @Nullable String value,
      @Nullable String reason,
      boolean isWithheld) {
    this.isWithheld = isWithheld;
    this.reason = reason;
    this.field = field;
    this.path = path;
    this.rule = rule;
    this.value = value;
  }

  /**
   * This as a contract with personal data gives it. It quotes only values that a field which is not
   * sensitive read for its own column; of any other text, nobody knows what it holds.
   */
  public Violation discreet() {
    boolean isOwn =
        field != null
            && !field.sensitive
            && (rule == Rule.REPEATED ? field.readsWholeValues() : OF_ONE_VALUE.contains(rule));
    if (reason == null ? isOwn || value == null : reason.equals(NO_HEADER)) {
      return this;
    }
    String cause =
        reason == null || rule != Rule.TYPE ? null : reason.equals(MARKED) ? MARKED : MISSHAPEN;
    return new Violation(field, path, rule, null, cause, true);
  }

  /** Violations as a value of {@link Contract#VIOLATIONS}. */
  public static List<Object> structs(List<Violation> violations) {
    if (violations.isEmpty()) {
      return Collections.emptyList();
    }
    List<Object> structs = new ArrayList<>();
    for (Violation each : violations) {
      structs.add(
          Stream.of(each.field(), each.path, each.rule.toString(), each.value)
              .map(Bytes::ofNullable)
              .toArray());
    }
    return Collections.unmodifiableList(structs);
  }

  /** The field's name in the contract, such as {@code items.sku}; null where no field is meant. */
  public @Nullable String field() {
    return field == null ? null : field.fullName();
  }

  /** The place in the payload, such as {@code $.Orders.Order[1].Total}. */
  public String path() {
    return path;
  }

  public Rule rule() {
    return rule;
  }

  /** The offending value, whole; null for one that is missing, or may be personal data. */
  public @Nullable String value() {
    return value;
  }

  /** What is wrong beyond what the rule says, such as the step of a path that failed; or null. */
  public @Nullable String reason() {
    return reason;
  }

  /** The violation in a sentence that quotes little of the payload. */
  @Override
  public String toString() {
    String quoted = value == null ? "" : "'" + DataException.excerpt(value) + "'";
    if (isWithheld) {
      return (field == null ? "the payload" : "the field " + field.fullName())
          + " breaks the rule '"
          + rule
          + "' at "
          + path
          + (reason == null ? "" : ": " + reason)
          + "; the text is withheld, since it may be personal data";
    } else if (rule == Rule.TYPE && reason != null) {
      String subject = field == null ? "" : "the field " + field.fullName() + " cannot be read: ";
      return subject + path + " is " + quoted + ", but " + reason;
    } else if (field != null) {
      String subject = "the field " + field.fullName() + " at " + path;
      switch (rule) {
        case TYPE:
          return subject
              + " is "
              + quoted
              + ", which is not a "
              + (field.scalar ? "plain " : "")
              + "value of type "
              + field.type().contractName()
              + spelling(field);
        case ORDER:
          return subject
              + " is "
              + quoted
              + ", a time that latestBy cannot order as text; give the field the dataType Timestamp and a dateFormat";
        case REPEATED:
          return subject + " is repeated but is not a list (isArr): " + quoted;
        case SUM:
          return subject
              + " is not the sum of "
              + field.sumOf
              + (value == null ? "" : ": " + quoted);
        default:
          return (subject + " breaks the rule " + rule + " " + quoted).trim();
      }
    }
    switch (rule) {
      case MALFORMED:
        return String.valueOf(value);
      case SEMTYPE:
        return value == null
            ? "no semtype is given at " + path
            : "the semtype " + quoted + " at " + path + " names no contract that fits";
      case UNRECOGNIZED:
        return "the payload is unrecognized: "
            + reason
            + (NO_HEADER.equals(reason) ? "; it lacks " + value : "; its top keys are " + quoted);
      default:
        return "no field reads " + path;
    }
  }

  /** The settings by which the value was read, or the one that may be lacking. */
  private String spelling(Field of) {
    if (!of.spelling.isEmpty()) {
      return " with " + of.spelling;
    } else if (of.type().isTime()) {
      return " with no dateFormat";
    }
    return of.type().isNumber() && String.valueOf(value).contains(",") ? " with no locale" : "";
  }
}
