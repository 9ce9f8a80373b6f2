package dev.sameshape.profile;

import dev.sameshape.bytes.Bytes;
import java.util.regex.Pattern;

/**
 * Knows the keys that a profile must not keep: e-mail addresses, long numbers and tokens. A key is
 * judged alone, so no order of the documents changes the answer.
 */
final class PrivateKeys {
  /** The one key under which all of an object's private keys are counted. It sorts last. */
  static final Bytes STAND_IN = Bytes.of("\uDBFF\uDFFF");

  /**
   * Anywhere in a key, also as URLs and Firebase write one. OData's annotations and icon@2x.png are
   * none.
   */
  private static final Pattern ADDRESS =
      Pattern.compile("[^\\s@](?:@|%40)(?!odata\\.|\\dx\\.)[\\p{L}\\p{N}.,-]{1,255}[.,]\\p{L}{2}");

  /** Nine digits are more than a date has. Shorter phone numbers show by how they are written. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "\\d(?:[ ()./-]{0,3}\\d){8}|\\+\\(?\\d(?:[ ()./-]{0,3}\\d){6}|^\\d{3}-\\d{4}$");

  /** How issuers start their tokens, before a rest that is no plain word. */
  private static final Pattern ISSUED =
      Pattern.compile(
          "(?<![A-Za-z])(?:(?:[spr]k|tok|whsec|gh[pousr]|github_pat|glpat|xox[a-z]|shpat|npm|hf)[_-]"
              + "(?=[\\w-]{0,99}[A-Z\\d])|Bearer |eyJ|AIza|A[KS]IA|ya29\\.)[\\w.-]{12}");

  private static final int NUMBER_DIGITS = 9;
  private static final int PHONE_DIGITS = 7;
  private static final int TOKEN_BYTES = 14;

  private PrivateKeys() {}

  static boolean isOne(Bytes key) {
    int digits = 0;
    boolean mayBeAddress = false;
    for (int at = key.start(); at < key.end(); at++) {
      byte b = key.array()[at];
      digits += kind(b) == '0' ? 1 : 0;
      mayBeAddress |= b == '@' || b == '%';
    }
    if (digits == key.length()) {
      return digits >= NUMBER_DIGITS;
    }
    // Most keys need no pattern.
    return (mayBeAddress && has(ADDRESS, key))
        || (key.length() >= TOKEN_BYTES && (isRandom(key) || has(ISSUED, key)))
        || (digits >= PHONE_DIGITS && has(NUMBER, key));
  }

  private static boolean has(Pattern pattern, Bytes key) {
    return pattern.matcher(key.toString()).find();
  }

  /**
   * Whether letters and digits take turns as they do not in words. A name has few turns such as
   * those in {@code x509Cert} and {@code isAValue}. The weights find 24 in 25 random texts of 24
   * characters, and more of longer ones.
   */
  private static boolean isRandom(Bytes key) {
    int turns = 0;
    char beforeLast = ' ';
    char last = ' ';
    for (int at = key.start(); at < key.end(); at++) {
      char now = kind(key.array()[at]);
      boolean withDigit = now != ' ' && last != ' ' && (now == '0') != (last == '0');
      boolean loneSmall = beforeLast != 'a' && last == 'a' && now == 'A';
      boolean twoCapitals = beforeLast == 'a' && last == 'A' && now == 'A';
      turns += withDigit || twoCapitals ? 2 : loneSmall ? 1 : 0;
      beforeLast = last;
      last = now;
    }
    return turns >= 10 && 3 * turns >= key.length();
  }

  private static char kind(byte b) {
    return b >= 'a' && b <= 'z'
        ? 'a'
        : b >= 'A' && b <= 'Z' ? 'A' : b >= '0' && b <= '9' ? '0' : ' ';
  }
}
