package dev.sameshape.value;

import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What names such as {@code PST} and {@code British Summer Time} mean. The JDK's own names differ
 * from one release to the next, and it takes a name for some region that uses it: CST is then
 * Chicago, and EST in July is daylight time.
 */
final class ZoneNames {
  /** Names, their offset or region and, for a name that others share, the regions that use it. */
  private static final Meaning[] TABLE = {
    new Meaning("UTC|UT|Z|Coordinated Universal Time|Koordinierte Weltzeit|协调世界时", "Z"),
    new Meaning("GMT|Greenwich Mean Time", "Z"),
    new Meaning("WET|WEZ|Western European Time|Western European Standard Time", "Z"),
    new Meaning("WEST|WESZ|Western European Summer Time", "+01:00"),
    new Meaning("BST|British Summer Time", "+01:00", "Europe/|GB"),
    new Meaning("IST|Irish Standard Time|Irish Summer Time", "+01:00", "Europe/Dublin|Eire"),
    new Meaning(
        "CET|MET|MEZ|Central European Time|Central European Standard Time|Mitteleuropäische Normalzeit",
        "+01:00"),
    new Meaning(
        "CEST|MEST|MESZ|Central European Summer Time|Mitteleuropäische Sommerzeit", "+02:00"),
    new Meaning("EET|OEZ|Eastern European Time|Eastern European Standard Time", "+02:00"),
    new Meaning("EEST|OESZ|Eastern European Summer Time", "+03:00"),
    new Meaning("MSK|МСК|Moscow Standard Time", "Europe/Moscow"),
    new Meaning("MSD|Moscow Summer Time", "+04:00"),
    new Meaning("SAMT|Samara Standard Time", "Europe/Samara"),
    new Meaning("YEKT|Yekaterinburg Standard Time", "Asia/Yekaterinburg"),
    new Meaning("OMST|Omsk Standard Time", "Asia/Omsk"),
    new Meaning("NOVT|Novosibirsk Standard Time", "Asia/Novosibirsk"),
    new Meaning("KRAT|Krasnoyarsk Standard Time", "Asia/Krasnoyarsk"),
    new Meaning("IRKT|Irkutsk Standard Time", "Asia/Irkutsk"),
    new Meaning("YAKT|Yakutsk Standard Time", "Asia/Yakutsk"),
    new Meaning("VLAT|Vladivostok Standard Time", "Asia/Vladivostok"),
    new Meaning("MAGT|Magadan Standard Time", "Asia/Magadan"),
    new Meaning("ALMT", "Asia/Almaty"),
    new Meaning("TRT|Turkey Time", "Europe/Istanbul"),
    new Meaning("WAT|West Africa Standard Time|West African Time", "+01:00"),
    new Meaning("CAT|Central Africa Time", "+02:00"),
    new Meaning("SAST|South Africa Standard Time", "+02:00"),
    new Meaning("EAT|East Africa Time|Eastern African Time", "+03:00"),
    new Meaning("IST|Israel Standard Time", "+02:00", "Asia/Jerusalem|Asia/Tel_Aviv|Israel"),
    new Meaning("IDT|Israel Daylight Time", "+03:00"),
    new Meaning("AST|Arabian Standard Time|Arabia Standard Time", "+03:00", "Asia/"),
    new Meaning("IRST|Iran Standard Time", "+03:30"),
    new Meaning("IRDT|Iran Daylight Time", "+04:30"),
    new Meaning("GST|Gulf Standard Time", "+04:00"),
    new Meaning("GST|South Georgia Time", "-02:00", "Atlantic/"),
    new Meaning("AMT|Armenia Standard Time", "+04:00", "Asia/"),
    new Meaning("AZT|Azerbaijan Standard Time", "+04:00"),
    new Meaning("GET|Georgia Standard Time", "+04:00"),
    new Meaning("AFT|Afghanistan Time", "+04:30"),
    new Meaning("PKT|Pakistan Standard Time", "+05:00"),
    new Meaning("UZT|Uzbekistan Standard Time", "+05:00"),
    new Meaning("IST|India Standard Time", "+05:30", "Asia/"),
    new Meaning("NPT|Nepal Time", "+05:45"),
    new Meaning("BST|BDT|Bangladesh Standard Time", "+06:00", "Asia/Dhaka|Asia/Dacca"),
    new Meaning("MMT|Myanmar Time", "+06:30"),
    new Meaning("ICT|Indochina Time", "+07:00"),
    new Meaning("WIB|Western Indonesia Time", "+07:00"),
    new Meaning("WITA|Central Indonesia Time", "+08:00"),
    new Meaning("WIT|Eastern Indonesia Time", "+09:00"),
    new Meaning(
        "CST|China Standard Time|Taipei Standard Time|中国标准时间|台北標準時間", "+08:00", "Asia/|PRC"),
    new Meaning("CDT|China Daylight Time", "+09:00", "Asia/Shanghai|PRC"),
    new Meaning("HKT|Hong Kong Standard Time|Hong Kong Time", "+08:00"),
    new Meaning("SGT|Singapore Standard Time|Singapore Time", "+08:00"),
    new Meaning("MYT|Malaysia Time", "+08:00"),
    new Meaning("PHT|Philippine Standard Time", "+08:00"),
    new Meaning("JST|Japan Standard Time|日本標準時", "+09:00"),
    new Meaning("KST|Korean Standard Time|Korea Standard Time", "+09:00"),
    new Meaning("AWST|Australian Western Standard Time", "+08:00"),
    new Meaning("ACST|Australian Central Standard Time", "+09:30"),
    new Meaning("ACDT|Australian Central Daylight Time", "+10:30"),
    new Meaning("AEST|Australian Eastern Standard Time", "+10:00"),
    new Meaning("AEDT|Australian Eastern Daylight Time", "+11:00"),
    new Meaning("ChST|Chamorro Standard Time", "+10:00"),
    new Meaning("NZST|New Zealand Standard Time", "+12:00"),
    new Meaning("NZDT|New Zealand Daylight Time", "+13:00"),
    new Meaning("SST|Samoa Standard Time", "-11:00", "Pacific/|US/"),
    new Meaning("SST", "+08:00", "Asia/Singapore|Singapore"),
    new Meaning("HST|Hawaii Standard Time|Hawaii-Aleutian Standard Time", "-10:00"),
    new Meaning("HDT|Hawaii-Aleutian Daylight Time", "-09:00"),
    new Meaning("AKST|Alaska Standard Time", "-09:00"),
    new Meaning("AKDT|Alaska Daylight Time", "-08:00"),
    new Meaning("PST|Pacific Standard Time", "-08:00"),
    new Meaning("PDT|Pacific Daylight Time", "-07:00"),
    new Meaning("PT|Pacific Time", "America/Los_Angeles"),
    new Meaning("MST|Mountain Standard Time", "-07:00"),
    new Meaning("MDT|Mountain Daylight Time", "-06:00"),
    new Meaning("MT|Mountain Time", "America/Denver"),
    new Meaning("MT|Mountain Time", "America/Phoenix"),
    new Meaning("CST|Central Standard Time", "-06:00"),
    new Meaning("CDT|Central Daylight Time", "-05:00"),
    new Meaning("CT|Central Time", "America/Chicago"),
    new Meaning("CT|Central Time", "America/Mexico_City"),
    new Meaning("EST|Eastern Standard Time", "-05:00"),
    new Meaning("EDT|Eastern Daylight Time", "-04:00"),
    new Meaning("ET|Eastern Time", "America/New_York"),
    new Meaning("CST|Cuba Standard Time", "-05:00", "America/Havana|Cuba"),
    new Meaning("CDT|Cuba Daylight Time", "-04:00", "America/Havana|Cuba"),
    new Meaning("AST|Atlantic Standard Time", "-04:00"),
    new Meaning("ADT|Atlantic Daylight Time", "-03:00"),
    new Meaning("NST|Newfoundland Standard Time", "-03:30"),
    new Meaning("NDT|Newfoundland Daylight Time", "-02:30"),
    new Meaning("COT|Colombia Standard Time", "-05:00"),
    new Meaning("PET|Peru Standard Time", "-05:00"),
    new Meaning("BOT|Bolivia Time", "-04:00"),
    new Meaning("VET|Venezuela Time", "America/Caracas"),
    new Meaning("AMT|Amazon Standard Time", "-04:00"),
    new Meaning("CLT|Chile Standard Time", "-04:00"),
    new Meaning("CLST|Chile Summer Time", "-03:00"),
    new Meaning("ART|Argentina Standard Time", "-03:00"),
    new Meaning("UYT|Uruguay Standard Time", "-03:00"),
    new Meaning("BRT|Brasilia Standard Time", "-03:00"),
    new Meaning("BRST|Brasilia Summer Time", "-02:00"),
    new Meaning("PYT|Paraguay Standard Time", "America/Asuncion"),
    new Meaning("Ecuador Time", "-05:00"),
    new Meaning("AZOT|Azores Standard Time", "-01:00"),
    new Meaning("AZOST|Azores Summer Time", "Z"),
    new Meaning("CVT|Cape Verde Standard Time", "-01:00"),
    new Meaning("MUT|Mauritius Standard Time", "+04:00"),
    new Meaning("MVT|Maldives Time", "+05:00"),
    new Meaning("TJT|Tajikistan Time", "+05:00"),
    new Meaning("TMT|Turkmenistan Standard Time", "+05:00"),
    new Meaning("KGT|Kyrgyzstan Time", "+06:00"),
    new Meaning("BTT|Bhutan Time", "+06:00"),
    new Meaning("BNT|Brunei Darussalam Time", "+08:00"),
    new Meaning("ULAT|Ulaanbaatar Standard Time", "+08:00"),
    new Meaning("PGT|Papua New Guinea Time", "+10:00"),
    new Meaning("NCT|New Caledonia Standard Time", "+11:00"),
    new Meaning("FJT|Fiji Standard Time", "+12:00"),
    new Meaning("HAST", "-10:00"),
    new Meaning("HADT", "-09:00"),
  };

  /** Every name, by a number of its own. */
  static final Map<Long, String> NUMBERED = new HashMap<>();

  private static final Map<String, List<Meaning>> BY_NAME = new HashMap<>();

  static {
    for (Meaning meaning : TABLE) {
      for (String name : meaning.names.split("\\|", -1)) {
        BY_NAME.computeIfAbsent(name, first -> new ArrayList<>()).add(meaning);
      }
    }
    BY_NAME.keySet().forEach(name -> NUMBERED.put((long) NUMBERED.size(), name));
  }

  private ZoneNames() {}

  /**
   * What the name of a number means at a time: its only meaning, or else the one in {@code home}.
   *
   * @throws DateTimeException if it has several, and that settles nothing
   */
  static ZoneId resolve(long number, LocalDateTime time, @Nullable ZoneId home) {
    String name = requireNonNull(NUMBERED.get(number));
    // Everywhere else PST is as RFC 822 defines it.
    if (name.equals("PST") && home != null && home.getId().equals("Asia/Manila")) {
      return home;
    }
    List<Meaning> meanings = requireNonNull(BY_NAME.get(name));
    if (meanings.size() == 1) {
      return meanings.get(0).zone;
    }
    for (Meaning meaning : meanings) {
      ZoneId own = home == null ? null : meaning.in(home, time.atZone(home).toInstant());
      if (own != null) {
        return own;
      }
    }
    throw new DateTimeException(name + " has several meanings");
  }

  private static final class Meaning {
    final String names;
    final ZoneId zone;

    /** How the ids of the regions start. */
    private final String[] regions;

    Meaning(String names, String zone) {
      this(names, zone, "");
    }

    Meaning(String names, String zone, String regions) {
      this.names = names;
      this.zone = ZoneId.of(zone);
      this.regions = regions.split("\\|", -1);
    }

    /** This as it holds in a zone at about a time; null if that zone has no use for it. */
    @Nullable ZoneId in(ZoneId home, Instant time) {
      if (!(zone instanceof ZoneOffset)) {
        ZoneOffset standard = zone.getRules().getStandardOffset(time);
        boolean isRegion = !home.getRules().isFixedOffset();
        return isRegion && standard.equals(home.getRules().getStandardOffset(time)) ? home : null;
      }
      boolean isThere =
          home.getRules().isFixedOffset()
              || Arrays.stream(regions).anyMatch(home.getId()::startsWith);
      // In any season: senders write CST in July too.
      return isThere
              && IntStream.of(0, -90, 90, -180, 180)
                  .mapToObj(days -> home.getRules().getOffset(time.plus(Duration.ofDays(days))))
                  .anyMatch(zone::equals)
          ? zone
          : null;
    }
  }
}
