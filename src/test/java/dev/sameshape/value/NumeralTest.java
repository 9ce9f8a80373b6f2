package dev.sameshape.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.bytes.Bytes;
import java.math.BigDecimal;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumeralTest {
  @Property(tries = 3000, seed = "10")
  void agreesWithBigDecimal(@ForAll Random random) {
    String a = spelling(random);
    String b = spelling(random);
    Numeral numeral = Numeral.parse(Bytes.of(a));
    BigDecimal exact = new BigDecimal(a);
    assertThat(Integer.signum(numeral.compareTo(Numeral.parse(Bytes.of(b)))))
        .isEqualTo(exact.compareTo(new BigDecimal(b)));
    boolean fits =
        exact.stripTrailingZeros().scale() <= 3
            && exact.abs().compareTo(new BigDecimal("1e20")) < 0;
    assertThat(numeral.toDecimal(23, 3)).isEqualTo(fits ? exact.setScale(3) : null);
  }

  @Property(tries = 20_000, seed = "11")
  void aDoubleIsTheNearestToWhatANumeralSpells(@ForAll Random random) {
    StringBuilder text =
        new StringBuilder(
            random.nextBoolean()
                ? spelling(random)
                : Double.toString(Double.longBitsToDouble(random.nextLong())));
    for (int more = random.nextInt(3); more > 0; more--) {
      String letters = "0059.,/:+-eExpfd \f\u00e9";
      text.insert(
          random.nextInt(text.length() + 1), letters.charAt(random.nextInt(letters.length())));
    }
    Numeral numeral = Numeral.parse(Bytes.of(text.toString()));
    double nearest = numeral == null ? Double.NaN : Double.parseDouble(text.toString());
    boolean fits = Double.isFinite(nearest) && (nearest != 0 || numeral.isZero());
    assertThat(toDouble(text.toString())).as("%s", text).isEqualTo(fits ? nearest : null);
  }

  private static String spelling(Random random) {
    StringBuilder digits = new StringBuilder();
    random.ints(1 + random.nextInt(6), 0, 4).forEach(digit -> digits.append("0019".charAt(digit)));
    if (random.nextBoolean()) {
      digits.insert(random.nextInt(digits.length() + 1), '.');
    }
    return new String[] {"", "-", "+"}[random.nextInt(3)]
        + digits
        + (random.nextBoolean() ? "" : "e" + (random.nextInt(26) - 4));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "-", ".", "1e", "1e+", "1.2.3", "1,5", "0x1F", "0x1p3", "1d", "NaN", "１"})
  void refusesAnythingElse(String text) {
    assertThat(Numeral.parse(Bytes.of(text))).isNull();
    assertThat(toDouble(text)).isNull();
  }

  @Property(tries = 50_000, seed = "12")
  void aWholeNumberOrADecimalIsWhatItsDigitsSpell(@ForAll Random random) {
    StringBuilder text = new StringBuilder(random.nextBoolean() ? "" : "-");
    random.ints(random.nextInt(21), 0, 6).forEach(digit -> text.append("001599".charAt(digit)));
    for (int more = random.nextInt(3); more > 0; more--) {
      text.insert(
          random.nextInt(text.length() + 1), "......-/:, \u00b9".charAt(random.nextInt(12)));
    }
    int precision = 1 + random.nextInt(22);
    int scale = random.nextInt(Math.min(precision, 9) + 1);
    String written = text.toString();
    Numeral numeral = Numeral.parse(Bytes.of(written));
    assertThat(read(written, Type.decimal(precision, scale)))
        .as("%s as (%d,%d)", written, precision, scale)
        .isEqualTo(numeral == null ? null : numeral.toDecimal(precision, scale));
    BigDecimal whole = numeral == null ? null : numeral.toDecimal(30, 0);
    int bits = whole == null ? Long.SIZE : whole.toBigInteger().bitLength();
    assertThat(read(written, Type.BIGINT))
        .as(written)
        .isEqualTo(bits < Long.SIZE ? Long.valueOf(whole.longValue()) : null);
    assertThat(read(written, Type.INT))
        .as(written)
        .isEqualTo(bits < Integer.SIZE ? Integer.valueOf(whole.intValue()) : null);
  }

  private static Object toDouble(String text) {
    return read(text, Type.DOUBLE);
  }

  private static Object read(String text, Type type) {
    Bytes bytes = Bytes.of(text);
    long packed = Numbers.parser(type).parse(bytes.array(), 0, bytes.length());
    return packed == Packed.NONE ? Numbers.parseRare(bytes, type) : Packed.box(packed, type);
  }
}
