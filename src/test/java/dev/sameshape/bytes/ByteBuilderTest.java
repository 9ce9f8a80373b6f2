package dev.sameshape.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ByteBuilderTest {
  @Test
  void neverCopiesALargeArrayOnItsWayToEnough() {
    int enough = 100_000;
    ByteBuilder builder = new ByteBuilder(1 << 30, IllegalStateException::new);
    while (builder.size() < enough) {
      byte[] before = builder.array();
      builder.reserve(1000, enough);
      builder.append("x".repeat(1000));
      if (builder.array() != before) {
        assertThat(before.length).isLessThanOrEqualTo(enough / 4 + Words.SLACK);
      }
    }
    assertThat(builder.array()).hasSize(enough + Words.SLACK);
  }
}
