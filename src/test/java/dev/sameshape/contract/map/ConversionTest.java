package dev.sameshape.contract.map;

import static dev.sameshape.contract.Inline.contract;
import static dev.sameshape.contract.Inline.json;
import static dev.sameshape.function.Functions.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.contract.Inline;
import dev.sameshape.function.Functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConversionTest {
  /** An empty expectation is a {@code type} violation. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Int           |                    | ' 007 '              | 7
          integer       |                    | 3.0                  | 3
          Int           |                    | '1e3'                | 1000
          Int           |                    | ' '                  | null
          Int           |                    | '\\u00a0 7\\u3000'   | 7
          Int           |                    | '\\u00a0'            | null
          Int           |                    | '1\\u00a0000'        |
          Int           | 'nullValues':'-'   | '-\\u00a0'           | null
          Boolean       |                    | 'true\\u202f'        | true
          Date          |                    | '2017-01-19\\u00a0'  | '2017-01-19'
          Int           |                    | 1.5                  |
          Int           |                    | 2147483648           |
          Int           |                    | 1e3000000            |
          Int           |                    | {'a':1}              |
          Long          |                    | -9223372036854775808 | -9223372036854775808
          Long          |                    | 9223372036854775808  |
          Double        |                    | '0.1'                | 0.1
          Double        |                    | 1e400                |
          Double        |                    | 1e-400               |
          Double        |                    | 'NaN'                |
          Decimal(4,2)  |                    | '1.500'              | 1.50
          Decimal(4,2)  |                    | '100'                |
          Decimal(38,6) |                    | 1e31                 | 10000000000000000000000000000000.000000
          Decimal(9,2)  | 'locale':'de-DE'   | '-1.212,5'           | -1212.50
          Decimal(9,2)  | 'locale':'de-DE'   | 1.500                | 1.50
          Decimal(9,2)  | 'locale':'de-DE'   | '12.50'              |
          Decimal(9,2)  | 'locale':'de-DE'   | '0.500'              |
          Decimal(9,2)  | 'locale':'en_US'   | '12,50'              |
          Decimal(9,2)  | 'locale':'en-US'   | '-$1,234.50'         | -1234.50
          Decimal(9,2)  | 'locale':'en-US'   | '$-5'                | -5.00
          Decimal(9,2)  | 'locale':'en-US'   | '-$-5'               |
          Decimal(9,2)  | 'locale':'en-US'   | '€5'                 |
          Decimal(9,2)  | 'locale':'de-DE'   | '1.234,50 €'         | 1234.50
          Decimal(9,2)  | 'locale':'en-US'   | '($1,230.00)'        | -1230.00
          Decimal(9,2)  | 'locale':'en-US'   | '$ (30)'             | -30.00
          Decimal(9,2)  | 'locale':'en'      | '(30.5)'             | -30.50
          Decimal(9,2)  | 'locale':'de-DE'   | '(1.230,50 €)'       | -1230.50
          Decimal(9,2)  | 'locale':'de-DE'   | '(30,50) €'          | -30.50
          Decimal(9,2)  | 'locale':'en-US'   | '(-$30)'             |
          Decimal(9,2)  | 'locale':'en-US'   | '(30-)'              |
          Decimal(9,2)  | 'locale':'en-US'   | '($30'               |
          Decimal(9,2)  | 'locale':'en-US'   | '()'                 |
          Decimal(9,2)  | 'locale':'en-US'   | '$-'                 |
          Decimal(9,2)  |                    | '(30)'               |
          Decimal(9,2)  |                    | '123.45-'            | -123.45
          Decimal(9,2)  |                    | '123.45+'            | 123.45
          Decimal(9,2)  |                    | '−5'                 | -5.00
          Decimal(9,2)  | 'factor':0.01      | '000199-'            | -1.99
          Double        |                    | '.5-'                | -0.5
          Decimal(9,2)  | 'locale':'de-DE'   | '1.234,50- €'        | -1234.50
          Decimal(9,2)  | 'locale':'de-DE'   | '1.234,50 €-'        | -1234.50
          Decimal(9,2)  | 'locale':'en-US'   | '$5-'                | -5.00
          Decimal(9,2)  | 'locale':'de-DE'   | '12,-'               |
          Decimal(9,2)  |                    | '12.-'               |
          Decimal(9,2)  |                    | '-5-'                |
          Decimal(9,2)  |                    | '1e2-'               |
          Int           | 'locale':'zh-CN'   | '￥12'               | 12
          Int           | 'locale':'ja-JP'   | '¥1,200'             | 1200
          Decimal(9,2)  | 'factor':0.01      | 1999                 | 19.99
          Decimal(9,2)  | 'factor':0.01      | 19.5                 |
          Decimal(9,2)  | 'factor':0.01      | 1e999999999          |
          Decimal(9,2)  | 'factor':0.01,'default':5 | null          | 5.00
          Int           | 'factor':1e3       | '0.007'              | 7
          Double        | 'factor':0.1       | 3                    | 0.3
          String        | 'scalar':true      | {'a':1}              |
          String        | 'scalar':true      | {'_a':1,'_VALUE':2}  | '2'
          Decimal(9,2)  | 'locale':'en-IN'   | '1,23,456.7'         | 123456.70
          Decimal(9,2)  | 'locale':'fr'      | '1 212,50'           | 1212.50
          Boolean       |                    | 'TRUE'               | true
          Boolean       |                    | 0                    | false
          Boolean       |                    | ' fAlse '            | false
          Boolean       |                    | '1'                  | true
          Boolean       |                    | 'yes'                |
          Boolean       |                    | 'fals'               |
          Boolean       |                    | 'trues'              |
          Boolean       |                    | 2                    |
          String        |                    | ' x '                | ' x '
          Date          |                    | '2017-01-19'         | '2017-01-19'
          Date          |                    | '2017-02-30'         |
          Date          |                    | '2017-01-19T10:00'   |
          Date          | 'dateFormat':['dd.MM.yyyy','d MMMM yyyy'],'locale':'de' | '3 märz 2017' | '2017-03-03'
          Date          | 'dateFormat':'dd.MM.yyyy' | '30.02.2017'  |
          Date          | 'dateFormat':'epochSeconds','timeZone':'Asia/Shanghai' | 57600 | '1970-01-02'
          Date          | 'dateFormat':'MM/yyyy' | '04/2023'        | '2023-04-01'
          Date          | 'dateFormat':'MM/yyyy' | '13/2023'        |
          Date          | 'dateFormat':'yyyyMM' | '202304'          | '2023-04-01'
          Date          | 'dateFormat':'MMM-yy' | 'Apr-23'          | '2023-04-01'
          Date          | 'dateFormat':'QQQ yyyy' | 'Q3 2023'       | '2023-07-01'
          Date          | 'dateFormat':'Q/yyyy' | '5/2023'          |
          Date          | 'dateFormat':'yyyy[-MM[-dd]]','isArr':true | [2023,'2023-04','2023-04-05'] | ['2023-01-01','2023-04-01','2023-04-05']
          Timestamp     | 'dateFormat':'yyyy-MM','timeZone':'+08:00' | '2023-04' | '2023-03-31T16:00:00Z'
          Date          |                    | '2023-04'            |
          Date          | 'timeZone':'+08:00' | '2020-05-13-05:00'  | '2020-05-13'
          Date          |                    | '2020-05-13Z'        | '2020-05-13'
          Date          |                    | '2020-05-13-05'      |
          Date          |                    | '2020-05-13 +0500'   |
          Date          |                    | '2020-05-13+25:00'   |
          Timestamp     |                    | '2020-05-13-12:30'   |
          Timestamp     |                    | '2020-05-13-09:17'   |
          Date          | 'dateFormat':'d MMMMM yyyy' | '1 June 2020' | '2020-06-01'
          Date          | 'dateFormat':'d MMMMM yyyy' | '1 J 2020'  |
          Date          | 'dateFormat':['yyyyMMdd','epochSeconds'] | 20240230 |
          Date          | 'dateFormat':['yyyyMMdd','epochSeconds'] | '00000000' |
          Date          | 'dateFormat':['yyyyMMdd','epochSeconds'] | 86400 | '1970-01-02'
          Timestamp     | 'dateFormat':'epochMillis' | '1.70925E+12' |
          Timestamp     |                    | '2020-05-13+02:00'   | '2020-05-12T22:00:00Z'
          Timestamp     |                    | '/Date(1709283600123)/' | '2024-03-01T09:00:00.123Z'
          Timestamp     |                    | '\\/Date(1709283600000-0530)\\/' | '2024-03-01T09:00:00Z'
          Timestamp     |                    | '\\\\/Date(-1)\\\\/' | '1969-12-31T23:59:59.999Z'
          Timestamp     |                    | '/Date(-62135596800000-0800)/' | '0001-01-01T00:00:00Z'
          Timestamp     |                    | '/Date(1709283600000+0060)/' |
          Timestamp     |                    | '/Date(999999999999999)/' |
          Timestamp     | 'dateFormat':'yyyy' | '/Date(0)/'         |
          Date          |                    | '/Date(1709251200000)/' | '2024-03-01'
          Date          |                    | '/Date(1709247600000+0100)/' | '2024-03-01'
          Date          | 'timeZone':'Europe/Berlin' | '/Date(1709247600000)/' | '2024-03-01'
          Date          |                    | '/Date(1709247600000)/' |
          Date          | 'dateFormat':'epochDays','timeZone':'-08:00' | 19783 | '2024-03-01'
          Date          | 'dateFormat':'epochDays' | -719162        | '0001-01-01'
          Date          | 'dateFormat':'epochDays' | 2932897        |
          Date          | 'dateFormat':'epochDays' | 1.5            |
          Timestamp     | 'dateFormat':'epochDays' | '1'            | '1970-01-02T00:00:00'
          Timestamp     | 'dateFormat':'epochMicros' | -1           | '1969-12-31T23:59:59.999999Z'
          Timestamp     | 'dateFormat':'epochNanos' | 1709283600123456789 | '2024-03-01T09:00:00.123456789Z'
          Timestamp     | 'dateFormat':'epochNanos' | 1.5           |
          Timestamp     | 'dateFormat':['epochNanos','epochMicros','epochMillis','epochSeconds'],'isArr':true | [1e9,1e12,1e15,1e18] | ['2001-09-09T01:46:40Z','2001-09-09T01:46:40Z','2001-09-09T01:46:40Z','2001-09-09T01:46:40Z']
          Timestamp     |                    | '2017-01-19'         | '2017-01-19T00:00:00'
          Timestamp     |                    | '2017-01-19 10:00'   | '2017-01-19T10:00:00'
          Timestamp     |                    | '2017-01-19T10:00:00.123456789+0530' | '2017-01-19T04:30:00.123456789Z'
          Timestamp     |                    | '2017-01-19T10:00:00.1234567891Z' |
          Timestamp     |                    | '2017-01-19T24:00:00' | '2017-01-20T00:00:00'
          Timestamp     |                    | '2017-01-19T24:00:01' |
          Timestamp     | 'dateFormat':['epochMillis','epochSeconds'] | 1709287200 | '2024-03-01T10:00:00Z'
          Timestamp     | 'dateFormat':['epochSeconds','epochMillis'] | 200000000000 | '1976-05-03T19:33:20Z'
          Timestamp     | 'dateFormat':'yyyy-MM-dd HH:mm VV' | '2024-03-31 02:30 Europe/Berlin' |
          Date          | 'dateFormat':'yyMMdd' | '680101'         | '2068-01-01'
          Date          | 'dateFormat':'dd/MM/uu' | '01/01/69'     | '1969-01-01'
          Date          | 'dateFormat':['d/M/y'] | '1/2/99'        | '1999-02-01'
          Date          | 'dateFormat':['d/M/y'] | '1/2/1899'      | '1899-02-01'
          Date          | 'dateFormat':'dd/MM/yy','firstYear':1930 | '01/01/45' | '1945-01-01'
          Double        | 'values':{'INF':'Infinity'},'min':0 | 'INF' | 'Infinity'
          String        | 'collapseSpaces':true,'enum':['a b'] | ' a   b ' | 'a b'
          String        | 'isArr':true       | ''                   | []
          String        | 'isArr':true       | ['']                 | ['']
          Timestamp     | 'timeZone':'+08:00' | '2017-01-19T10:00:00Z' | '2017-01-19T10:00:00Z'
          Timestamp     | 'timeZone':'Europe/Berlin' | '2024-03-31 02:30:00' |
          Timestamp     | 'dateFormat':'epochSeconds' | -0.5        | '1969-12-31T23:59:59.500Z'
          Timestamp     | 'dateFormat':'epochSeconds' | 1484830716778 |
          Timestamp     | 'dateFormat':'EEE, dd MMM yyyy HH:mm:ss z' | 'Thu, 19 Jan 2017 10:00:00 GMT' | '2017-01-19T10:00:00Z'
          Timestamp     | 'dateFormat':'M/d/yyyy h:mm a' | '1/19/2017 1:05 PM' | '2017-01-19T13:05:00'
          Int           | 'values':{'one':1,'none':null},'default':'9' | 'one' | 1
          Int           | 'values':{'one':1,'none':null},'default':'9' | 'none' | 9
          Long          |                    | '1.23457E+17'        |
          Long          |                    | '1.5E+12'            | 1500000000000
          Decimal(9,2)  | 'locale':'de-AT'   | '1.234,50'           | 1234.50
          Decimal(9,2)  | 'locale':'de-CH'   | '1.500'              | 1.50
          Decimal(9,1)  | 'isArr':true,'nullValues':[-999,'9.90',1] | [-999.00,'9.9',-9990,10,'1.01e2'] | [null,null,-9990.0,10.0,101.0]
          Int           | 'isArr':true,'locale':'de','values':{'1':7} | ['1,0','1.000','01'] | [7,1000,1]
          Double        | 'isArr':true,'nullValues':-999 | ['-9.99E+02','999-',999] | [null,null,999.0]
          Double        | 'isArr':true,'nullValues':-999.9,'locale':'de' | ['-999,90',-999.9,'-9.999'] | [null,null,-9999.0]
          Double        | 'isArr':true,'nullValues':'9.999','locale':'de' | ['9999',9999,9.999,'9,999'] | [null,null,9.999,9.999]
          Int           | 'isArr':true,'nullValues':9999,'locale':'en' | ['9,999','+9999'] | [null,null]
          Int           | 'isArr':true,'values':{'1':10,'01':20} | [1.0,'01','001'] | [10,20,1]
          String        | 'nullValues':'1'   | '1.0'                | '1.0'
          Date          | 'isArr':true,'dateFormat':['epochSeconds','yyyyMMdd'] | [20240305,1709287200,86400] | ['2024-03-05','2024-03-01','1970-01-02']
          Date          | 'dateFormat':['epochSeconds','yyyyMMddHH'] | 1709011200 | '2024-02-27'
          Timestamp     | 'dateFormat':['epochMillis','yyyyMMddHHmmss'] | 20240305030405 | '2024-03-05T03:04:05'
          Date          | 'dateFormat':'d MMM yyyy','locale':'en-GB' | '5 Sep 2024' | '2024-09-05'
          Date          | 'isArr':true,'dateFormat':'d MMM yyyy','locale':'de-DE' | ['5 Okt. 2024','5 Okt 2024','5 Mär 2024'] | ['2024-10-05','2024-10-05','2024-03-05']
          Date          | 'dateFormat':'d MMM yyyy','locale':'fr' | '5 juil 2024' | '2024-07-05'
          Date          | 'dateFormat':'d MMM yyyy','locale':'fr' | '5 jui 2024' |
          Date          | 'dateFormat':'YYYY-\\u0027W\\u0027ww-e' | '2021-W01-1' | '2021-01-04'
          Timestamp     | 'dateFormat':'M/d/yyyy h:mm a' | '1/19/2017 1:05\u202FPM' | '2017-01-19T13:05:00'
          Int           | 'default':9        | ''                   | 9
          Int           | 'default':9        | 'x'                  |
          Int           | 'isArr':true,'nullValues':'-' | [1,'-','',null] | [1,null,null,null]
          Int           | 'isArr':true,'split':'.' | ['1. 2.','3']  | [1,2,3]
          Int           | 'isArr':true,'default':[1,2] | null       | [1,2]
          """)
  void converts(String type, String settings, String value, String expected) {
    String contract =
        contract(
            null,
            "'v': {'dataType': '" + type + "'" + (settings == null ? "" : "," + settings) + "}");
    String payload = "{'v':" + value + "}";
    assertThat(text("try_json_map", json(payload), contract))
        .isEqualTo(json("{'v':" + expected + "}"));
    assertThat(Inline.violations(payload, contract))
        .matches(expected == null ? "\\[\\[v, \\$.v, type, .*]]" : "\\[]");
  }

  /** An empty expectation is a {@code type} violation. */
  @ParameterizedTest
  @CsvSource({
    "07-01, CST, Asia/Shanghai, 04:00",
    "07-01, CST, +08:00, 04:00",
    "07-01, CST, America/Chicago, 18:00",
    "07-01, cdt, America/Chicago, 17:00",
    "07-01, CST, America/New_York,",
    "07-01, CDT, Asia/Shanghai,",
    "07-01, BST, Europe/London, 11:00",
    "01-01, BST, Europe/London, 11:00",
    "07-01, GMT, Europe/London, 12:00",
    "07-01, IST, Asia/Kolkata, 06:30",
    "07-01, IST, Europe/Dublin, 11:00",
    "07-01, IST, Europe/London,",
    "07-01, PST, Asia/Manila, 04:00",
    "07-01, CST,,",
    "07-01, IST,,",
    "07-01, BST,,",
    "07-01, AST,,",
    "07-01, CT,,",
    "07-01, CT, America/Chicago, 17:00",
    "07-01, MT, America/Phoenix, 19:00",
    "07-01, ET, America/Bogota, 16:00",
    "07-01, CST, America/Havana, 17:00",
    "07-01, IST, Asia/Jerusalem, 10:00",
    "07-01, AST, Asia/Riyadh, 09:00",
    "07-01, MESZ,, 10:00",
    "07-01, MSK,, 09:00",
    "07-01, AEST,, 02:00",
    "07-01, UT,, 12:00",
    "07-01, XYZ,,",
    "07-01, EST,, 17:00",
    "07-01, EST, Asia/Shanghai, 17:00",
    "01-01, EDT,, 16:00",
    "07-01, PST,, 20:00",
    "07-01, PDT,, 19:00",
    "07-01, MST,, 19:00",
    "07-01, CET,, 11:00",
    "07-01, CEST,, 10:00",
    "07-01, EET,, 10:00",
    "07-01, JST,, 03:00",
    "07-01, UTC,, 12:00",
    "07-01, Z,, 12:00",
    "07-01, GMT+08:00,, 04:00",
    "07-01, +08:00,, 04:00",
    "07-01, Europe/Berlin,, 10:00"
  })
  void aZoneNameIsNeverGuessed(String day, String name, String zone, String utc) {
    String contract =
        contract(
            null,
            "'v': {'dataType':'Timestamp','dateFormat':'MM-dd HH:mm[ zzz] yyyy'"
                + (zone == null ? "}" : ",'timeZone':'" + zone + "'}"));
    assertThat(text("try_json_map", json("{'v':'" + day + " 12:00 " + name + " 2024'}"), contract))
        .isEqualTo(json(utc == null ? "{'v':null}" : "{'v':'2024-" + day + "T" + utc + ":00Z'}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'dataType':'Int'                                   | x     | type Int
      'dataType':'Double'                                | 1,5   | type Double with no locale
      'dataType':'Int','locale':'de','factor':0.01       | 1,5   | type Int with the locale de and the factor 0.01
      'dataType':'Date'                                  | 3/1   | type Date with no dateFormat
      'dataType':'Date','dateFormat':['yyyy','MM/yyyy']  | 3/1   | type Date with the dateFormat yyyy or MM/yyyy
      """)
  void aRefusalNamesTheSettingsThatReadTheValue(String settings, String value, String ending) {
    String contract = contract(null, "'v': {" + settings + "}");
    assertThatThrownBy(() -> text("json_map", json("{'v':'" + value + "'}"), contract))
        .hasMessageContaining(ending + ". ");
  }

  @ParameterizedTest
  @CsvSource({
    "YYYY-MM-dd, YYYY is the year of a week",
    "yyyy-mm-dd, MM is the month",
    "yyyy-mm-dd HH:mm, MM is the month",
    "%Y-%m-%d, with no %",
    "yyyy-MM-DD HH:mm, DD is the day of the year",
    "yyyy-MM-dd HH:MM, MM is the month"
  })
  void aSlipInAPatternIsNamed(String pattern, String cause) {
    String contract =
        contract(null, "'v': {'dataType':'Timestamp','dateFormat':'" + pattern + "'}");
    assertThatThrownBy(() -> text("json_map", json("{'v':'2024-03-01 12:30'}"), contract))
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      yyyy-MM-dd'T'HH:mm'Z'      |        | 2024-03-01T12:00Z         | 2024-03-01T12:00:00Z
      yyyy-MM-dd'T'HH:mm'Z'      | +08:00 | 2024-03-01T12:00Z         | 2024-03-01T04:00:00Z
      yyyy-MM-dd HH:mm['Z']      |        | 2024-03-01 12:00          | 2024-03-01T12:00:00
      yyyy-MM-dd'T00:00:00Z'     |        | 2024-03-01T00:00:00Z      | 2024-03-01T00:00:00Z
      yyyy-MM-dd HH:mm' UTC'     |        | 2024-03-01 12:00 UTC      | 2024-03-01T12:00:00Z
      d MMM yyyy HH:mm 'GMT'     |        | 1 Mar 2024 12:00 GMT      | 2024-03-01T12:00:00Z
      yyyy-MM-dd HH:mm xx 'UTC'  |        | 2024-03-01 12:00 +0100 UTC | 2024-03-01T11:00:00Z
      MMM dd HH:mm 'UTC' yyyy    |        | Mar 01 12:00 UTC 2024     | 2024-03-01T12:00:00Z
      yyyy-MM-dd HH:mm 'MEZ'     |        | 2024-03-01 12:00 MEZ      | 2024-03-01T12:00:00
      """)
  void aQuotedZIsUtcUnlessTheFieldHasAZone(String pattern, String zone, String text, String time) {
    String contract =
        "{\"props\": {\"v\": {\"dataType\": \"Timestamp\", \"dateFormat\": \"%s\"%s}}}"
            .formatted(pattern, zone == null ? "" : json(", 'timeZone': '" + zone + "'"));
    assertThat(text("json_map", json("{'v':'" + text + "'}"), contract))
        .isEqualTo(json("{'v':'" + time + "'}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"yyyy-mm", "yyyy-mm-dd", "yyyy-dd", "yyyy-ww", "YYYY-MM", "MM-dd", "yyyy-MM HH"})
  void aPatternThatGivesNeitherADayNorAWholePeriodIsRefused(String pattern) {
    String contract = contract(null, "'v': {'dataType':'Date','dateFormat':'" + pattern + "'}");
    assertThatThrownBy(() -> text("json_map", "{}", contract))
        .hasMessageContaining("invalid dateFormat '" + pattern + "'");
  }

  @Test
  void aLongZoneNameIsAnOffsetToo() {
    String contract =
        contract(null, "'v': {'dataType':'Timestamp','dateFormat':'yyyy-MM-dd HH:mm zzzz'}");
    assertThat(text("json_map", json("{'v':'2024-07-01 12:00 Eastern Standard Time'}"), contract))
        .contains("T17:00:00Z");
  }

  @Test
  void halfASurrogatePairStaysInJsonAndIsNoDuplicate() {
    String contract = contract(null, "'v': {'isArr':true,'unique':true,'split':','}");
    String payload = json("{'v':['a\\uD83C','a\\uD83D,b']}");
    assertThat(text("json_map", payload, contract))
        .isEqualTo(json("{'v':['a\\uD83C','a\\uD83D','b']}"));
    assertThat(Functions.call("contract_rows", payload, contract))
        .hasToString("[[0, [a\uFFFD, a\uFFFD, b], []]]");
    assertThat(text("json_path", payload, "$.v[0]")).isEqualTo(json("['a\\uD83C']"));
  }
}
