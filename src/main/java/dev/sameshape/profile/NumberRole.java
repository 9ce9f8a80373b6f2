package dev.sameshape.profile;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a key says of the numbers under it. The price {@code 1.10} is the price {@code 1.1}, but the
 * version {@code 1.10} is another. They are in order of caution.
 */
public enum NumberRole {
  MONEY,
  MEASURE,
  UNKNOWN,
  LABEL;

  private static final Pattern WORD_GAP =
      Pattern.compile(
          "[^\\p{L}\\p{N}]+|(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

  private static final Pattern MONEYS =
      Pattern.compile(
          "(.*(amount|amt|price|total|cost|balance|betrag|preis|summe)|fee|tax|vat|sum|charge"
              + "|discount|net|gross|paid|payment|refund|revenue|sales|salary|commission|credit"
              + "|debit|shipping|freight|usd|eur|gbp|cny|montant|prix|importe|precio|valor)s?\\d*"
              + "|.*[额額价價费費税].*");

  private static final Pattern MEASURES =
      Pattern.compile(
          "(.*(quantity|qty|weight|percent|percentage|itude)|rate|ratio|pct|score|rating|length"
              + "|width|height|depth|volume|distance|duration|temperature|lat|lon|lng)s?\\d*"
              + "|.*[率量]");

  private static final Pattern LABELS =
      Pattern.compile(
          "(.*(version|firmware)|ver|release|revision|rev|build|sdk|os|section|chapter|clause"
              + "|paragraph|period|icd|id|code|no|nr|number|sku|ref|zip|zipcode|postcode|phone)s?\\d*"
              + "|.*(版本|[号號码碼])");

  /**
   * The words of a key in small letters: {@code IssueDate} and {@code issue-date} have the same.
   */
  public static String[] words(String key) {
    return WORD_GAP
        .splitAsStream(key)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toArray(String[]::new);
  }

  /** The last word that says anything decides, as in {@code tax_code} and {@code sku_price}. */
  public static NumberRole of(String key) {
    String[] words = words(key);
    for (int i = words.length - 1; i >= 0; i--) {
      if (LABELS.matcher(words[i]).matches()) {
        return LABEL;
      } else if (MEASURES.matcher(words[i]).matches()) {
        return MEASURE;
      } else if (MONEYS.matcher(words[i]).matches()) {
        return MONEY;
      }
    }
    return UNKNOWN;
  }
}
