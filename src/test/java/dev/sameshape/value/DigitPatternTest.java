package dev.sameshape.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.bytes.Bytes;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DigitPatternTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyyMMdd",
        "dd.MM.yyyy",
        "MM/dd/yyyy HH:mm",
        "yyyyMMddHH",
        "yyyyMMddHHmmss",
        "HH:mm:ss dd-MM-yyyy",
        "yyyy-MM-dd HH:mm:ss,SSS"
      })
  void readsWhatJavaTimeReads(String pattern) {
    Random random = new Random(30);
    ZoneId zone = ZoneId.of("Europe/Berlin");
    Times ours = new Times(List.of(DigitPattern.of(pattern)), zone, false);
    Times java =
        new Times(
            List.of(new TimePattern(pattern, Locale.GERMANY, Map.of(), 1969, zone, false)),
            zone,
            false);
    int read = 0;
    for (int i = 0; i < 3000; i++) {
      LocalDateTime time =
          LocalDateTime.of(1, 1, 1, 0, 0)
              .plusSeconds(random.nextLong(9998L * 365 * 86_400))
              .plusNanos(random.nextInt(1_000_000_000));
      StringBuilder text = new StringBuilder(DateTimeFormatter.ofPattern(pattern).format(time));
      for (int edits = random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        String other =
            List.of("0", "2", "4", "6", "9", "+", "-", " ", "é", "").get(random.nextInt(10));
        text.replace(at, at + Math.min(1, random.nextInt(4)), other);
      }
      Object expected = java.convert(Bytes.of(text.toString()));
      assertThat(ours.convert(Bytes.of(text.toString()))).as("%s", text).isEqualTo(expected);
      read += expected == null ? 0 : 1;
    }
    assertThat(read).isBetween(1000, 2500);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MM/yyyy",
        "d/M/yyyy",
        "yyyyMMdd mm",
        "yyyyMMdd yyyy",
        "yyyyMMdd'T'HH",
        "yyyyMMdd[HH]"
      })
  void leavesOtherPatternsToJavaTime(String pattern) {
    assertThat(DigitPattern.of(pattern)).isNull();
  }
}
