package dev.sameshape.contract;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.tree.DataException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way in which a payload breaks its contract. It is immutable. */
public final class Violation {
  /** The reason why a flat file is unrecognized. The value then names the columns that it lacks. */
  public static final String NO_HEADER = "no row is a header with the contract's columns";

  private final @Nullable Field field;
  private final String path;
  private final Rule rule;
  private final @Nullable String value;

  /** What a message says beyond the rule. */
  private final @Nullable String reason;

  public Violation(
      @Nullable Field field,
      String path,
      Rule rule,
      @Nullable String value,
      @Nullable String reason) {
    this.reason = reason;
    this.field = field;
    this.path = path;
    this.rule = rule;
    this.value = value;
  }

  /** Violations as a value of {@link Contract#VIOLATIONS}. */
  public static List<Object> structs(List<Violation> violations) {
    List<Object> structs = new ArrayList<>(violations.size());
    for (Violation each : violations) {
      structs.add(
          Stream.of(each.field(), each.path, each.rule.toString(), each.value)
              .map(Bytes::ofNullable)
              .toArray());
    }
    return structs;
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

  /** The offending value, whole; null for a value that is missing. */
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
    if (rule == Rule.TYPE && reason != null) {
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
              + field.type().contractName();
        case REPEATED:
          return subject + " is repeated but is not a list (isArr): " + quoted;
        case SUM:
          return subject + " is " + quoted + ", which is not the sum of " + field.sumOf;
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
}
