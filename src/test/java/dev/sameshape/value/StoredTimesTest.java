package dev.sameshape.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.contract.Inline;
import dev.sameshape.contract.load.Contracts;
import dev.sameshape.contract.map.PayloadMapper;
import dev.sameshape.contract.map.Violations;
import dev.sameshape.format.Document;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredTimesTest {
  private static final ZoneId SHANGHAI = ZoneId.of("Asia/Shanghai");
  private static final Map<String, StoredTimes> WAYS =
      Map.of(
          "through", StoredTimes.ALL.through(SHANGHAI),
          "throughBerlin", StoredTimes.ALL.through(SHANGHAI, ZoneId.of("Europe/Berlin")),
          "shown", StoredTimes.ALL.shownIn(SHANGHAI),
          "calendar", StoredTimes.ALL.inOldCalendar(SHANGHAI, SHANGHAI, ZoneOffset.UTC),
          "ownCalendar", StoredTimes.ALL.inOldCalendar(SHANGHAI, SHANGHAI, SHANGHAI),
          "orc", StoredTimes.ALL.inOrc(SHANGHAI, false),
          "orcShown", StoredTimes.ALL.inOrc(SHANGHAI, true));

  @ParameterizedTest
  @CsvSource({
    "through, 1991-04-14T02:30:00, 1991-04-14T03:00:00",
    "throughBerlin, 2024-03-30T18:30:00Z, 2024-03-31T01:30:00Z",
    "shown, 9999-12-31T16:00:00Z, 9999-12-31T15:59:59Z",
    "calendar, 1582-10-05, 1582-10-04",
    "calendar, 1582-10-14, 1582-10-15",
    "calendar, 1582-10-15T01:00:00, 1582-10-15T09:00:00",
    "calendar, 1582-10-04T20:00:00Z, 1582-10-04T20:00:00",
    "ownCalendar, 1900-01-01T08:01:58, 1900-01-01T00:00:00",
    "orc, 1969-12-31T23:59:59.999Z, 1969-12-31T23:59:59Z",
    "orcShown, 1969-12-31T23:59:59.5, 1969-12-31T23:59:59.5Z"
  })
  void leavesOutOneTimeAndNotItsNeighbour(String way, String lost, String kept) {
    assertThat(violations(WAYS.get(way), field(lost, ""), "{'v':['" + lost + "','" + kept + "']}"))
        .containsExactly("$.v[0] type " + lost);
  }

  @Test
  void aTimeThatTheContractGivesIsNoException() {
    String field = field("1582-10-10", ",'default':'1582-10-10','values':{'x':'1582-10-11'}");
    assertThat(violations(WAYS.get("calendar"), field, "[{},{'v':['x',null]}]"))
        .containsExactly("$[0].v type 1582-10-10", "$[1].v[0] type x", "$[1].v[1] type 1582-10-10");
  }

  private static String field(String like, String more) {
    return "'v':{'isArr':true,'dataType':'%s'%s}"
        .formatted(like.contains("T") ? "Timestamp" : "Date", more);
  }

  private static List<String> violations(StoredTimes times, String field, String payload) {
    Contracts contracts = new Contracts(List.of());
    Violations found = new Violations();
    new PayloadMapper(contracts, null, contracts.get(Inline.contract(null, field)), times)
        .map(Document.text(Inline.json(payload)), found);
    return found.list().stream()
        .map(each -> each.path() + " " + each.rule() + " " + each.value())
        .toList();
  }
}
