package dev.sameshape.sql.trino.value;

import dev.sameshape.sql.trino.value.HiveType.Kind;

/** What a function takes, and so how Hive converts the argument. */
public enum Operand {
  ANY,
  /** Text, of which Hive makes numbers and dates. */
  TEXT,
  /** Text, where a value of unknown type can be taken for it: Trino plans nothing else. */
  WORDS,
  BYTES,
  WHOLE,
  NUMBER,
  DOUBLE,
  DATE,
  /** A timestamp, or a date as it is. */
  MOMENT,
  CLOCK,
  CONDITION,
  ARRAY,
  MAP;

  public Expr convert(Expr value, Casts convert) {
    switch (this) {
      case TEXT:
        return convert.text(value);
      case WORDS:
        return value.type.is(Kind.UNKNOWN)
            ? convert.checks.ordinary(value).as(HiveType.STRING)
            : convert.text(value);
      case BYTES:
        return convert.bytes(value);
      case WHOLE:
        if (value.type.is(Kind.VOID)) {
          return convert.cast(value, HiveType.INT);
        }
        return only(value, value.type.isWhole() || value.type.is(Kind.NUMBER));
      case NUMBER:
        return convert.number(value);
      case DOUBLE:
        return value.type.isWhole() ? value : convert.toDouble(value);
      case DATE:
        return convert.time.date(value);
      case MOMENT:
        boolean isDate = value.type.is(Kind.DATE) || value.type.spelling == HiveType.Spelling.DATE;
        return isDate ? convert.time.date(value) : convert.time.timestamp(value);
      case CLOCK:
        return convert.time.clock(value);
      case CONDITION:
        return only(value, value.type.is(Kind.BOOLEAN, Kind.VOID));
      case ARRAY:
        return only(value, value.type.is(Kind.ARRAY));
      case MAP:
        return only(value, value.type.is(Kind.MAP));
      default:
        return value;
    }
  }

  private static Expr only(Expr value, boolean taken) {
    if (!taken && !value.type.is(Kind.UNKNOWN)) {
      throw Refusal.of(value.type);
    }
    return value;
  }
}
