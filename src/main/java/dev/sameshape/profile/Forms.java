package dev.sameshape.profile;

import static dev.sameshape.profile.Form.BIG;
import static dev.sameshape.profile.Form.BIT;
import static dev.sameshape.profile.Form.BOOLEAN;
import static dev.sameshape.profile.Form.DATE;
import static dev.sameshape.profile.Form.FRACTION;
import static dev.sameshape.profile.Form.ID;
import static dev.sameshape.profile.Form.INT;
import static dev.sameshape.profile.Form.LONG;
import static dev.sameshape.profile.Form.PADDED;
import static dev.sameshape.profile.Form.POINT;
import static dev.sameshape.profile.Form.TEXT;
import static dev.sameshape.profile.Form.TIMESTAMP;
import static dev.sameshape.profile.Form.UNEVEN;
import static dev.sameshape.value.Numeral.skipDigits;
import static java.util.Objects.requireNonNull;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.value.IsoTime;
import dev.sameshape.value.Numeral;
import dev.sameshape.value.Times;
import dev.sameshape.value.Type;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;

/** The forms that a path's scalars took, and so the types that hold them with nothing lost. */
public final class Forms {
  private static final int MOST_DIGITS = Type.MOST_DIGITS;

  private static final int SAFE_SCALE = 6;
  private static final int INT_DIGITS = 9;
  private static final int LONG_DIGITS = 18;
  private static final int WHOLE = BIT.bit | INT.bit | LONG.bit;
  private static final int NUMERIC =
      WHOLE | BIG.bit | FRACTION.bit | PADDED.bit | UNEVEN.bit | POINT.bit;
  private static final int NUMBERS = NUMERIC | ID.bit;

  private int seen;

  // The most digits before the point, after it as written, and after it less trailing zeros.
  int wholeDigits;
  int scale;
  int exactScale;

  boolean has(Form form) {
    return (seen & form.bit) != 0;
  }

  void add(Form form) {
    add(form.bit, 0, 0, 0);
  }

  /** Takes a form from a stored profile, which says itself whether the numbers were uneven. */
  void restore(Form form) {
    seen = has(TEXT) || form == TEXT ? TEXT.bit : seen | form.bit;
  }

  public void addAll(Forms other) {
    add(other.seen, other.wholeDigits, other.scale, other.exactScale);
  }

  /** Text hides all else, so that values after it need no look and their order does not matter. */
  private void add(int forms, int whole, int written, int exact) {
    boolean text = ((seen | forms) & TEXT.bit) != 0;
    boolean uneven = written != scale && (seen & NUMBERS) != 0 && (forms & NUMBERS) != 0;
    boolean point = hasPoint(seen, wholeDigits, scale) || hasPoint(forms, whole, written);
    seen = text ? TEXT.bit : ((seen | forms) & ~POINT.bit) | (uneven ? UNEVEN.bit : 0);
    wholeDigits = text ? 0 : Math.max(wholeDigits, whole);
    scale = text ? 0 : Math.max(scale, written);
    exactScale = text ? 0 : Math.max(exactScale, exact);
    seen |= point && !text && !hasPoint(seen, wholeDigits, scale) ? POINT.bit : 0;
  }

  /** Whether some number shows that its point parts no thousands, as 0.250 and 1.25 do. */
  private static boolean hasPoint(int forms, int whole, int written) {
    return (forms & POINT.bit) != 0
        || ((forms & FRACTION.bit) != 0 && (written != 3 || whole == 0 || whole > 3));
  }

  /** Adds a string that is not blank. */
  public void add(Bytes text) {
    add(text.array(), text.start(), text.start() + text.length(), false);
  }

  /** Adds a string that is not blank or, if {@code isNumber}, the spelling of a JSON number. */
  void add(byte[] text, int start, int end, boolean isNumber) {
    if (seen != TEXT.bit) {
      classify(text, start, end, isNumber);
    }
  }

  private void classify(byte[] text, int start, int end, boolean isNumber) {
    int first = text[start] == '-' ? start + 1 : start;
    int point = skipDigits(text, first, end);
    int stop = point < end && text[point] == '.' ? skipDigits(text, point + 1, end) : point;
    int whole = point - first;
    boolean hasZero = whole > 0 && text[first] == '0';
    if (stop < end && isNumber) {
      Numeral number = requireNonNull(Numeral.parse(new Bytes(text, start, end)));
      addNumber(FRACTION, number.wholeDigits(), number.fractionDigits(), number.fractionDigits());
    } else if (stop < end) {
      boolean isBoolean = is("true", text, start, end) || is("false", text, start, end);
      add(isBoolean ? BOOLEAN : timeForm(new Bytes(text, start, end)));
    } else if (text[end - 1] < '0' || (hasZero && whole > 1)) {
      add(TEXT);
    } else if (point < end) {
      int last = end;
      while (text[last - 1] == '0') {
        last--;
      }
      addNumber(FRACTION, hasZero ? 0 : whole, end - point - 1, last - point - 1);
      if (!isNumber && (whole == 0 || last < end)) {
        // .5 and -0.0 have twins with as many digits after the point.
        boolean hasTwin = whole == 0 || (hasZero && first > start && last == point + 1);
        add(PADDED.bit | (hasTwin ? UNEVEN.bit : 0), 0, end - point - 1, 0);
      }
    } else if (hasZero && first > start && !isNumber) {
      add(TEXT);
    } else if (whole <= INT_DIGITS) {
      add((end - start == 1 && text[start] <= '1' ? BIT : INT).bit, hasZero ? 0 : whole, 0, 0);
    } else if (isNumber && whole <= LONG_DIGITS + 1) {
      add(longForm(new Bytes(text, start, end), whole).bit, whole, 0, 0);
    } else {
      addNumber(isNumber ? BIG : ID, whole, 0, 0);
    }
  }

  /** A date or a time only if a column keeps it whole, which goes down to microseconds. */
  private static Form timeForm(Bytes text) {
    Temporal time = IsoTime.parse(text);
    if (time == null || !Times.isInRange(time)) {
      return TEXT;
    } else if (time instanceof LocalDate) {
      return DATE;
    }
    return time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0 ? TIMESTAMP : TEXT;
  }

  private static Form longForm(Bytes integer, int digits) {
    if (digits > INT_DIGITS + 1 && digits <= LONG_DIGITS) {
      return LONG;
    }
    int bits = new BigInteger(integer.toString()).bitLength();
    return bits < Integer.SIZE ? INT : bits < Long.SIZE ? LONG : BIG;
  }

  private void addNumber(Form form, long whole, long written, long exact) {
    if (whole + written > MOST_DIGITS) {
      add(TEXT);
    } else {
      add(form.bit | (whole > LONG_DIGITS ? BIG.bit : 0), (int) whole, (int) written, (int) exact);
    }
  }

  private static boolean is(String word, byte[] text, int start, int end) {
    boolean same = end - start == word.length();
    for (int i = 0; same && i < word.length(); i++) {
      same = (text[start + i] | 0x20) == word.charAt(i);
    }
    return same;
  }

  private boolean areAll(int forms) {
    return seen != 0 && (seen & ~forms) == 0;
  }

  private boolean areDecimals() {
    return areAll(NUMERIC) && !areAll(WHOLE) && wholeDigits + scale <= MOST_DIGITS;
  }

  /** These forms for a reader that takes long runs of digits for numbers, and not for ids. */
  public Forms asNumbers() {
    Forms numbers = new Forms();
    numbers.addAll(this);
    numbers.seen = has(ID) ? (seen & ~ID.bit) | LONG.bit : seen;
    return numbers;
  }

  /** The narrowest contract type that holds every value seen. */
  public Type narrowestType() {
    if (areAll(WHOLE)) {
      return has(LONG) ? Type.BIGINT : Type.INT;
    } else if (areDecimals()) {
      return Type.decimal(Math.max(1, wholeDigits + scale), scale);
    } else if (areAll(BOOLEAN.bit | BIT.bit)) {
      return Type.BOOLEAN;
    } else if (areAll(DATE.bit | TIMESTAMP.bit)) {
      return has(TIMESTAMP) ? Type.TIMESTAMP : Type.DATE;
    }
    return Type.STRING;
  }

  /**
   * A contract type that leaves room for values not yet seen, given the kinds that the values had.
   * A source that mixes kinds promises nothing, and two texts must not become one value unless they
   * are the same amount.
   */
  public Type safeType(boolean texts, boolean numbers, boolean booleans, NumberRole meaning) {
    boolean isMixed = texts ? numbers || booleans : numbers && booleans;
    return isMixed || (texts && needText(meaning)) ? Type.STRING : roomyType();
  }

  private boolean needText(NumberRole meaning) {
    if (!areDecimals()) {
      return areAll(WHOLE) || has(BIT); // digits may be a postcode, and a 1 beside true a count
    }
    if (has(FRACTION)
        && !hasPoint(seen, wholeDigits, scale)
        && (has(INT) || has(BIT) || meaning != NumberRole.MEASURE)) {
      return true; // 1.200 may be twelve hundred, and beside 15 even as a weight
    }
    // 1.1 and 1.10 may be two versions, but none is written with four digits after the point.
    boolean mayBeVersions = has(PADDED) && has(UNEVEN) && scale < 4;
    return meaning == NumberRole.UNKNOWN ? mayBeVersions : meaning == NumberRole.LABEL;
  }

  /** The {@link #narrowestType}, with room for larger numbers. */
  public Type roomyType() {
    if (areAll(WHOLE)) {
      return Type.BIGINT;
    }
    return areDecimals() ? Type.decimal(MOST_DIGITS, safeScale()) : narrowestType();
  }

  private int safeScale() {
    return has(FRACTION) ? Math.min(Math.max(scale, SAFE_SCALE), MOST_DIGITS - wholeDigits) : 0;
  }

  /** A type that holds these values and those of a given one: that one, if it does or none can. */
  public Type widening(Type type) {
    if (type.equals(Type.DATE) && has(TIMESTAMP) && areAll(DATE.bit | TIMESTAMP.bit)) {
      return Type.TIMESTAMP;
    } else if (type.wholeDigits() < 0 || !areAll(NUMBERS)) {
      return type;
    } else if (type.kind() != Type.Kind.DECIMAL && exactScale == 0 && !has(BIG)) {
      boolean fitsInt = wholeDigits <= INT_DIGITS || areAll(BIT.bit | INT.bit);
      return fitsInt ? type : Type.BIGINT;
    }
    int room = MOST_DIGITS - Math.max(wholeDigits, Type.BIGINT.wholeDigits());
    boolean needsScale = exactScale > type.scale();
    if (!needsScale && type.kind() == Type.Kind.DECIMAL && wholeDigits <= type.wholeDigits()) {
      return type;
    }
    // Whole steps, so that the next digit does not call for the next migration.
    int roomy = (exactScale + SAFE_SCALE - 1) / SAFE_SCALE * SAFE_SCALE;
    int places = needsScale ? Math.min(roomy, room) : type.scale();
    boolean holds = places >= exactScale && places + wholeDigits <= MOST_DIGITS;
    return holds ? Type.decimal(MOST_DIGITS, places) : type;
  }

  /** Whether the {@link #roomyType} of these, if it is not String, holds later values too. */
  boolean leaveRoomFor(Forms later) {
    boolean numeric = later.areAll(NUMBERS);
    if (areAll(WHOLE)) {
      return numeric && later.exactScale == 0 && !later.has(BIG);
    } else if (areDecimals()) {
      return numeric
          && later.exactScale <= safeScale()
          && later.wholeDigits <= MOST_DIGITS - safeScale();
    }
    return later.areAll(has(BOOLEAN) ? BOOLEAN.bit | BIT.bit : seen | DATE.bit);
  }
}
