package dev.sameshape.contract;

import com.google.re2j.Pattern;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.value.Numeral;
import dev.sameshape.value.UnsortedTimes;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A field's {@code enum}, {@code pattern}, {@code min} and {@code max}, and what latestBy asks. */
public final class Checks {
  static final Checks NONE = new Checks(null, null, null, null, false);

  private final @Nullable Set<String> allowed;
  private final @Nullable Pattern pattern;
  private final @Nullable Object min;
  private final @Nullable Object max;

  /** Whether the value is a text that says which version of a key is the latest. */
  private final boolean mustSort;

  public Checks(
      @Nullable Set<String> allowed,
      @Nullable Pattern pattern,
      @Nullable Object min,
      @Nullable Object max,
      boolean mustSort) {
    this.allowed = allowed;
    this.pattern = pattern;
    this.min = min;
    this.max = max;
    this.mustSort = mustSort;
  }

  public boolean hasEmptyRange() {
    return min != null && max != null && compare(min, max) > 0;
  }

  /** The rules that a value could break. */
  public List<Rule> rules() {
    List<Rule> rules = new ArrayList<>();
    if (allowed != null) {
      rules.add(Rule.ENUM);
    }
    if (pattern != null) {
      rules.add(Rule.PATTERN);
    }
    if (min != null || max != null) {
      rules.add(Rule.RANGE);
    }
    if (mustSort) {
      rules.add(Rule.ORDER);
    }
    return rules;
  }

  /** The first rule that a converted value breaks, or null. */
  public @Nullable Rule broken(Object value) {
    if (allowed != null && !allowed.contains(Conversion.text(value))) {
      return Rule.ENUM;
    }
    if (pattern != null && !pattern.matches(Conversion.text(value))) {
      return Rule.PATTERN;
    }
    if (mustSort && UnsortedTimes.include(value.toString())) {
      return Rule.ORDER;
    }
    boolean low = min != null && compare(value, min) < 0;
    return low || (max != null && compare(value, max) > 0) ? Rule.RANGE : null;
  }

  private static int compare(Object value, Object bound) {
    if (value instanceof LocalDate) {
      return ((LocalDate) value).compareTo((LocalDate) bound);
    }
    if (Conversion.isNotFinite(value) || Conversion.isNotFinite(bound)) {
      return Double.valueOf(value.toString()).compareTo(Double.valueOf(bound.toString()));
    }
    Numeral number = Numeral.parse(Bytes.of(value.toString()));
    Numeral limit = Numeral.parse(Bytes.of(bound.toString()));
    return number != null && limit != null
        ? number.compareTo(limit)
        : Conversion.instant(value).compareTo(Conversion.instant(bound));
  }
}
