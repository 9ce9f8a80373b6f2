package dev.sameshape.maxcompute;

import com.aliyun.odps.data.Binary;
import com.aliyun.odps.udf.UDF;
import com.aliyun.odps.udf.annotation.UdfProperty;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/**
 * {@code stable_text(value, CAST(value AS STRING))}, with which a generated load spells an id to
 * make a key of it. It gives the text, but an instant in UTC and not in the session's zone. A
 * function needs a method for each type that it takes.
 */
@UdfProperty(isDeterministic = true)
public final class StableIdText extends UDF {
  public @Nullable String evaluate(@Nullable Timestamp value, @Nullable String text) {
    return value == null ? null : value.toInstant().toString();
  }

  /** A DATETIME. */
  @SuppressWarnings("JavaUtilDate")
  public @Nullable String evaluate(@Nullable Date value, @Nullable String text) {
    return value == null ? null : value.toInstant().toString();
  }

  public @Nullable String evaluate(java.sql.@Nullable Date value, @Nullable String text) {
    return text;
  }

  public @Nullable String evaluate(@Nullable String value, @Nullable String text) {
    return text;
  }

  public @Nullable String evaluate(@Nullable Binary value, @Nullable String text) {
    return text;
  }

  public @Nullable String evaluate(@Nullable Boolean value, @Nullable String text) {
    return text;
  }

  public @Nullable String evaluate(@Nullable Long value, @Nullable String text) {
    return text;
  }

  public @Nullable String evaluate(@Nullable Double value, @Nullable String text) {
    return text;
  }

  public @Nullable String evaluate(@Nullable BigDecimal value, @Nullable String text) {
    return text;
  }
}
