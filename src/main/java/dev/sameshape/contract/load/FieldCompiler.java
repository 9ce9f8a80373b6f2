package dev.sameshape.contract.load;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.joining;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.contract.Checks;
import dev.sameshape.contract.Conversion;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.Policy;
import dev.sameshape.path.Path;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.Spelling;
import dev.sameshape.value.Epoch;
import dev.sameshape.value.Numeral;
import dev.sameshape.value.PatternText;
import dev.sameshape.value.TimePattern;
import dev.sameshape.value.Times;
import dev.sameshape.value.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles one field from its settings, noting every fault. */
final class FieldCompiler {
  /** Two-digit years run from here, as in POSIX. */
  private static final int FIRST_YEAR = 1969;

  private final FieldSettings settings;
  private final Type type;
  private final boolean isStruct;
  private final Field.Builder field = new Field.Builder();

  private FieldCompiler(FieldSettings settings) {
    this.settings = settings;
    type = settings.type();
    isStruct = !settings.members.isEmpty();
  }

  /** Compiles the fields of one record or struct. */
  static List<Field> all(Collection<FieldSettings> declared, Policy around) {
    List<Field> fields = new ArrayList<>();
    Map<String, String> byLowerCase = new HashMap<>();
    for (FieldSettings settings : declared) {
      String twin = byLowerCase.put(settings.name.toLowerCase(Locale.ROOT), settings.name);
      if (twin != null) {
        settings.fault("the fields '" + twin + "' and '" + settings.name + "' differ only by case");
      }
      fields.add(new FieldCompiler(settings).compile(declared, around));
    }
    return fields;
  }

  private Field compile(Collection<FieldSettings> siblings, Policy around) {
    field.name = settings.name;
    field.fullName = settings.fullName;
    field.description = settings.parsed("desc", identity());
    field.was = settings.parsed("was", identity());
    field.list = settings.isTrue("isArr");
    field.required = settings.isTrue("required");
    field.unique = settings.isTrue("unique");
    field.scalar = settings.isTrue("scalar");
    field.sensitive = settings.outward().anyMatch(outer -> outer.isTrue("sensitive"));
    field.table = TableCompiler.tableOf(settings);
    field.sumOf = TableCompiler.summed(settings, siblings);
    field.policy = TableCompiler.policy(settings, around);
    field.members = all(settings.members.values(), field.policy);
    List<Path> given = settings.allParsed("path", Path::parseColumn);
    field.paths = given.isEmpty() ? Collections.singletonList(Path.toMember(field.name)) : given;
    field.split = settings.parsed("split", identity());
    field.conversion = conversion();
    field.spelling = spelling();
    field.unchangedValues =
        new HashSet<>(settings.allParsed("unchangedValues", text -> Bytes.of(text).trimmed()));
    if (!isStruct) {
      field.checks = checks();
      readValues();
    }
    checkSense();
    if (settings.isTrue("isMap")) {
      makeMap();
    }
    if (settings.isTrue("retired")) {
      retire();
    }
    return new Field(field);
  }

  private void retire() {
    field.retired = true;
    field.constant = true;
    field.required = false;
    field.fallback.clear();
  }

  /** All that was said of the field holds for each value, but for what says where the map is. */
  private void makeMap() {
    settings.onlyIf(false, "a field that is no map", "const");
    if (field.paths.stream().anyMatch(path -> path.ending() != Path.Ending.VALUES)) {
      settings.fault("a map needs a path to an object, not to text");
    }
    List<Path> paths = field.paths;
    field.paths = Collections.singletonList(Path.OWN_VALUES);
    field.required = false;
    Set<Bytes> unchanged = field.unchangedValues;
    field.unchangedValues = Collections.emptySet();
    field.entry = new Field(field);
    field.unchangedValues = unchanged;
    field.paths = paths;
    field.required = settings.isTrue("required");
    field.list = false;
  }

  private Conversion conversion() {
    Locale locale = settings.parsed("locale", FieldCompiler::locale);
    ZoneId zone = settings.parsed("timeZone", FieldCompiler::zone);
    List<String> written = settings.allParsed("dateFormat", identity());
    settings.onlyIf(
        written.stream().anyMatch(PatternText::hasShortYear), "a dateFormat with yy", "firstYear");
    Integer givenYear = settings.parsed("firstYear", FieldCompiler::year);
    int firstYear = givenYear == null ? FIRST_YEAR : givenYear;
    boolean dateOnly = type.equals(Type.DATE);
    List<Times.Format> formats = new ArrayList<>();
    settings
        .allParsed(
            "dateFormat",
            format ->
                Epoch.isUnit(format)
                    ? Collections.singletonList(Epoch.likely(written, zone))
                    : TimePattern.of(format, locale, firstYear, zone, dateOnly))
        .forEach(formats::addAll);
    if (written.stream().anyMatch(Epoch::isUnit)) {
      formats.add(Epoch.unlikely(written, zone));
    }
    return new Conversion(
        type,
        locale,
        formats,
        zone,
        settings.isTrue("collapseSpaces"),
        settings.parsed("factor", FieldCompiler::factor),
        settings.parsed("base64Scale", FieldCompiler::scale));
  }

  private String spelling() {
    return Stream.of("dateFormat", "locale", "factor")
            .filter(key -> settings.get(key) != null)
            .map(
                key ->
                    "the " + key + " " + String.join(" or ", settings.allParsed(key, identity())))
            .collect(joining(" and "))
        + String.join("", settings.allParsed("dateFormat", PatternText::slips));
  }

  private Checks checks() {
    Set<String> allowed = new HashSet<>();
    for (Setting choice : settings.oneOrMany("enum")) {
      Object value = literal(choice);
      allowed.add(value == null ? "" : Conversion.text(value));
    }
    Checks checks =
        new Checks(
            settings.get("enum") == null ? null : allowed,
            settings.parsed("pattern", FieldCompiler::pattern),
            bound("min"),
            bound("max"),
            settings.ordersVersions && type.equals(Type.STRING));
    if (checks.hasEmptyRange()) {
      settings.fault("min is above max");
    }
    return checks;
  }

  /** A number's bound need not fit the type: 0.005 may bound a Decimal(12,2). */
  private @Nullable Object bound(String key) {
    Setting setting = settings.get(key);
    if (setting == null || !(type.isNumber() || type.isTime())) {
      return null;
    }
    return type.isNumber() && setting.isNumber() ? setting.text() : literal(setting);
  }

  private void readValues() {
    settings
        .oneOrMany("nullValues")
        .forEach(none -> field.nullValues.add(code(none.text(), none.isNumber())));
    settings
        .members("values")
        .forEach(
            (code, value) ->
                field.codes.put(code(code, false), value.isNull() ? null : literal(value)));
    field.constant = settings.get("const") != null;
    Setting fallback = settings.get(field.constant ? "const" : "default");
    if (fallback != null) {
      (field.list ? fallback.oneOrMany() : Collections.singletonList(fallback))
          .stream().map(this::literal).filter(Objects::nonNull).forEach(field.fallback::add);
    }
  }

  private Bytes code(String text, boolean jsonNumber) {
    return field.conversion.code(Bytes.of(text), jsonNumber);
  }

  private @Nullable Object literal(Setting setting) {
    Object value = field.conversion.literal(setting.text(), setting.isNumber());
    if (value == null) {
      setting.fault(
          "'" + setting.text().trim() + "' is not a value of type " + type.contractName());
    }
    return value;
  }

  private void checkSense() {
    settings.onlyIf(type.isTime(), "a Date or a Timestamp", "dateFormat", "timeZone");
    settings.onlyIf(
        type.isTime() || type.isNumber(),
        "a number, a Date or a Timestamp",
        "locale",
        "min",
        "max");
    settings.onlyIf(type.equals(Type.STRING), "a String", "collapseSpaces", "scalar");
    settings.onlyIf(type.isNumber(), "a number", "factor", "base64Scale");
    settings.onlyIf(field.list && !isStruct, "a list (isArr) of plain values", "split");
    settings.onlyIf(
        !isStruct,
        "a field without props",
        "dataType",
        "enum",
        "pattern",
        "nullValues",
        "values",
        "default",
        "const");
    if (field.name.trim().isEmpty()) {
      settings.fault("a field needs a name");
    }
    if ("".equals(field.split)) {
      settings.fault("split needs a text to cut at");
    }
    if (isStruct && field.unique) {
      settings.fault("unique applies only to a field without props");
    }
    if (isStruct && field.paths.stream().anyMatch(path -> path.ending() != Path.Ending.VALUES)) {
      settings.fault("list(), key() and path() give text, which has no members");
    }
  }

  private static BigDecimal factor(String text) {
    Numeral number = Numeral.parse(Bytes.of(text.trim()));
    BigDecimal factor =
        number == null || number.isZero()
            ? null
            : number.toDecimal(2 * Type.MOST_DIGITS, Type.MOST_DIGITS);
    if (factor == null) {
      throw new CallException(
          "'" + text + "' is no factor; write a number other than 0, such as 0.01");
    }
    return factor.stripTrailingZeros();
  }

  private static int scale(String text) {
    if (!text.matches("-?\\d{1,2}")) {
      throw new CallException("'" + text + "' is no scale; write the digits after the point, as 2");
    }
    return Integer.parseInt(text);
  }

  private static Pattern pattern(String pattern) {
    try {
      return Pattern.compile(pattern);
    } catch (PatternSyntaxException invalid) {
      throw new CallException("invalid pattern (RE2 syntax): " + invalid.getMessage());
    }
  }

  private static Locale locale(String tag) {
    Locale locale = Locale.forLanguageTag(tag.trim().replace('_', '-'));
    if (locale.getLanguage().isEmpty()
        || Arrays.stream(Locale.getAvailableLocales())
            .noneMatch(known -> known.getLanguage().equals(locale.getLanguage()))) {
      throw new CallException("unknown locale '" + tag + "'; write a tag such as de-DE");
    }
    return locale;
  }

  private static ZoneId zone(String id) {
    try {
      return ZoneId.of(id.trim());
    } catch (DateTimeException unknown) {
      // EST is no slip for EET.
      String nearest =
          id.length() <= 4
              ? null
              : Spelling.nearest(id, new TreeSet<>(ZoneId.getAvailableZoneIds()));
      throw new CallException(
          "unknown time zone '"
              + id
              + "'; "
              + (nearest == null
                  ? "write a region such as Asia/Shanghai, or an offset such as +08:00"
                  : "did you mean '" + nearest + "'?"));
    }
  }

  private static int year(String text) {
    if (!text.matches("[1-9]\\d{3}") || Integer.parseInt(text) > 9900) {
      throw new CallException("'" + text + "' is not a year from 1000 to 9900");
    }
    return Integer.parseInt(text);
  }
}
