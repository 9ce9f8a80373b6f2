package dev.sameshape.profile;

import dev.sameshape.bytes.Bytes;
import java.util.Collection;
import java.util.regex.Pattern;

/** Tells a map, whose keys are data, from a record, whose keys are names. */
final class DataKeys {
  /** A number, date, time or network address; a UUID or a hash. */
  private static final Pattern VALUE =
      Pattern.compile("[+-]?\\d[\\d\\-+:./ _TZ]*+|(?=\\D*+\\d)\\{?[\\p{XDigit}-]{16,}+}?");

  /** A code such as u10023 or B07XJ8C8F5. Names may look so too, as customfield_10010 does. */
  private static final Pattern CODE =
      Pattern.compile("\\S*\\d{5}\\S*+|(?=(?:\\D*+\\d){3})[A-Z\\d]{10,}+");

  private static final int LONGEST_ID = 128;
  private static final int MANY = 200;

  private DataKeys() {}

  /** Whether the keys say by their form that they are data. */
  static boolean byForm(Collection<Bytes> keys) {
    int values = 0;
    int codes = 0;
    int hidden = keys.contains(PrivateKeys.STAND_IN) ? 1 : 0;
    for (Bytes key : keys) {
      String text = key.toString();
      if (text.length() <= LONGEST_ID && VALUE.matcher(text).matches()) {
        values++;
      } else if (text.length() <= LONGEST_ID && CODE.matcher(text).matches()) {
        codes++;
      }
    }
    return (values > 0 && isMost(values, keys.size() - hidden))
        || (codes > 1 && values + codes + hidden == keys.size());
  }

  /**
   * Whether an object has hundreds of keys, most of them rare, and none as common as a record's id.
   */
  static boolean byRarity(PathCounts object) {
    long objects = fullObjects(object);
    long rare =
        object.members.values().stream()
            .mapToLong(member -> member.count(Count.PRESENT))
            .filter(present -> present == 1 || present <= objects / 10)
            .count();
    return object.members.size() >= MANY
        && isMost(rare, object.members.size())
        && objects > 1
        && !hasCommonKey(object);
  }

  /** Whether a few keys stand among private ones, and so are likely of a kind with them. */
  static boolean byCompany(PathCounts object) {
    return object.members.size() > 1
        && isMost(object.presenceOf(PathCounts::isPrivate), object.presenceOf(member -> true))
        && !hasCommonKey(object);
  }

  private static boolean hasCommonKey(PathCounts object) {
    long half = Math.max(1, fullObjects(object) / 2);
    return object.members.values().stream()
        .anyMatch(member -> !member.isPrivate() && member.count(Count.PRESENT) > half);
  }

  private static long fullObjects(PathCounts object) {
    return object.count(Count.OBJECTS) - object.count(Count.EMPTY_OBJECTS);
  }

  private static boolean isMost(long some, long all) {
    return 10.0 * some >= 9.0 * all;
  }
}
