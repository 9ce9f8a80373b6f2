package dev.sameshape.format.csv;

import static dev.sameshape.contract.Inline.contract;
import static dev.sameshape.contract.Inline.json;
import static dev.sameshape.function.Functions.list;
import static dev.sameshape.function.Functions.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.tree.CallException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlatFileTest {
  private static final String FIELDS =
      "'id': {'path': 'order-id', 'required': true}, 'name': {}, 'note': {}";
  private static final String CONTRACT = contract("'format': 'csv'", FIELDS);
  private static final List<String> CELLS =
      List.of(
          "",
          "",
          "007",
          "1,5",
          "a; b",
          "x|y",
          "12\" pan",
          "\"quoted\"",
          "two\nlines",
          " padded ",
          "九",
          "#1",
          "name");

  private static <T> T any(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Test
  void givesTheSameRowsHoweverItIsSaved() {
    for (int seed = 0; seed < 3000; seed++) {
      Random random = new Random(seed);
      String delimiter = any(random, List.of(",", ";", "\t", "|"));
      boolean quotesAll = random.nextInt(4) == 0;
      boolean canQuote = quotesAll || !delimiter.equals("\t");
      List<List<String>> rows = new ArrayList<>();
      for (int count = random.nextInt(5); count > 0; count--) {
        rows.add(
            Stream.of("id" + count, any(random, CELLS), any(random, CELLS))
                .map(cell -> canQuote ? cell : cell.replace('\n', ' '))
                .toList());
      }
      List<Integer> order = new ArrayList<>(List.of(0, 1, 2));
      Collections.shuffle(order, random);
      List<String> header =
          Stream.of("order-id", "name", "note")
              .map(
                  name ->
                      any(
                          random,
                          List.of(name, name.toUpperCase(Locale.ROOT), " " + name + "\u00a0")))
              .toList();

      String end = any(random, List.of("\n", "\r\n", "\r"));
      StringBuilder file =
          new StringBuilder(
              any(
                  random,
                  List.of(
                      "",
                      "",
                      end,
                      "Name" + end,
                      "sep=" + delimiter + end,
                      "March, 2024; all" + end + end)));
      for (List<String> row : Stream.concat(Stream.of(header), rows.stream()).toList()) {
        String line =
            order.stream()
                .map(row::get)
                .map(
                    cell -> {
                      boolean needsQuotes =
                          cell.contains(delimiter) || cell.contains("\n") || cell.startsWith("\"");
                      return quotesAll || (canQuote && needsQuotes)
                          ? '"' + cell.replace("\"", "\"\"").replace("\n", end) + '"'
                          : cell;
                    })
                .collect(joining(delimiter));
        file.append(
            any(
                random,
                List.of(line, line + delimiter, line.replaceFirst("[" + delimiter + "]+$", ""))));
        file.append(end).append(any(random, List.of("", "", end, delimiter + delimiter + end)));
      }
      String saved =
          random.nextBoolean() ? file.toString() : file.substring(0, file.length() - end.length());
      Object payload =
          any(
              random,
              List.of(
                  saved,
                  ("\uFEFF" + saved).getBytes(UTF_8),
                  ("\uFEFF" + saved).getBytes(UTF_16LE)));

      List<Object> expected = new ArrayList<>();
      rows.forEach(
          row ->
              expected.add(
                  List.of(expected.size(), row.get(0), row.get(1), row.get(2), List.of())));
      // A last row may be short and unlike the others, and is a record all the same.
      String contract = contract("'format': 'csv', 'footer': 0", FIELDS);
      assertThat(list("contract_rows", payload, contract)).as(saved).isEqualTo(expected);
    }
  }

  @Test
  void aLongRowCostsOnlyItself() {
    String file = "order-id,name,note\n1,Smith, J,x\n2,b,c,,\n";
    assertThat(list("contract_rows", file, CONTRACT))
        .hasToString(
            "[[0, null, null, null, [[null, $[0], type, 1,Smith, J,x]]], [1, 2, b, c, []]]");
    assertThatThrownBy(() -> text("json_map", file, CONTRACT))
        .hasMessageContaining("the row has 4 cells and the header 3");
    assertThatThrownBy(() -> text("csv_to_json", file))
        .hasMessageContaining("line 2, column 1: the row has 4 cells");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
      a;1.50/b;2.25/Total;3.75              ! Total;3.75
      a;1.200,50 €/b;2/GRAND TOTAL:;1.202,50 ! GRAND TOTAL:;1.202,50
      a;$1,200/b;-$200/合计;$1,000/Made today ! 合计;$1,000/Made today
      a;1/Subtotal;1/b;2/c;3/Subtotal;5     ! Subtotal;1/Subtotal;5
      a;−5,00/b;12,00/Insgesamt;7,00        ! Insgesamt;7,00
      Shell;5/Total;7/Total;0               !
      a;1/b;2/c;3/Totally;6                 !
      """)
  void aTotalRowIsAViolationThatHoldsIt(String rows, String totals) {
    assertThat(list("contract_check", "order-id;note\n" + rows.replace('/', '\n'), CONTRACT))
        .extracting(violation -> (Object) ((List<?>) violation).get(3))
        .containsExactly(totals == null ? new Object[0] : totals.split("/", -1));
  }

  @Test
  void recordsSayWhetherATotalRowCounts() {
    String file = "id,n\na,1\nb,2\nTotal,3";
    String contract = contract("'format': 'csv'%s", "'n': {}");
    assertThatThrownBy(() -> text("json_map", file, contract.formatted("")))
        .hasMessageContaining("adds up those above it");
    assertThat(
            text("json_map", file, contract.formatted(", \"records\": \"$[?(@.id != 'Total')]\"")))
        .isEqualTo(json("[{'n':'1'},{'n':'2'}]"));
    assertThat(text("json_map", file, contract.formatted(", \"records\": \"$[*]\""))).contains("3");
  }

  @Test
  void aMarkdownFenceIsNoRow() {
    assertThat(text("csv_to_json", "\n```csv\r\na\r\n```x\r\n1\r\n```\r\n"))
        .isEqualTo(json("[{'a':'```x'},{'a':'1'}]"));
    assertThat(text("csv_to_json", "a\n```")).isEqualTo(json("[{'a':'```'}]"));
    assertThatThrownBy(() -> text("csv_to_json", "```\na,b\n1,2,3\n```"))
        .hasMessageContaining("line 3");
    assertThatThrownBy(() -> text("csv_to_json", "```\na,b\n1,2\n```\nThat is all."))
        .hasMessageContaining("does not end with it");
  }

  @Test
  void theLineUnderAHeaderIsNoRow() {
    assertThat(text("csv_to_json", "| a | b |\n|:--|---:|\n|1|2|\n|--|--|"))
        .isEqualTo(json("[{'a':'1','b':'2'},{'a':'--','b':'--'}]"));
    assertThat(text("csv_to_json", "id,name\n--,----\n1,x"))
        .isEqualTo(json("[{'id':'1','name':'x'}]"));
    assertThat(text("csv_to_json", "+--+--+\n|a|b|\n+--+--+\n|1|2|\n+--+--+"))
        .isEqualTo(json("[{'a':'1','b':'2'}]"));
    assertThat(text("csv_to_json", "a\n--")).isEqualTo(json("[{'a':'--'}]"));
    assertThat(text("csv_to_json", "a,b\n--,1")).isEqualTo(json("[{'a':'--','b':'1'}]"));
  }

  @Test
  void aClientsCountOfRowsIsNoRow() {
    for (String count :
        List.of(
            "(1 row)",
            "(1 rows affected)",
            "1 row in set (0.01 sec)",
            "1 row selected (0.2 seconds)")) {
      assertThat(text("csv_to_json", "a|b\n--+--\n1|2\n" + count + "\n"))
          .isEqualTo(json("[{'a':'1','b':'2'}]"));
    }
    assertThat(text("csv_to_json", "a,b\n(1 row),2")).isEqualTo(json("[{'a':'(1 row)','b':'2'}]"));
    assertThat(text("csv_to_json", "a\n(1 row)")).isEqualTo(json("[{'a':'(1 row)'}]"));
  }

  @Test
  void onlyARequiredColumnMustBeThere() {
    assertThat(text("json_map", "order-id\n1", CONTRACT))
        .isEqualTo(json("[{'id':'1','name':null,'note':null}]"));
    assertThat(list("contract_check", "id,name\n1,a", CONTRACT))
        .hasToString("[[null, $, unrecognized, order-id,note]]");
  }

  @Test
  void recordsMayFilterTheRows() {
    String contract =
        contract(
            "'format': 'csv', 'records': '$[?(@.type != 0)]', 'extendInfo': 'rest'", "'n': {}");
    assertThat(text("json_map", "TYPE,N,Other\n1,a,x\n0,b,y", contract))
        .isEqualTo(json("[{'n':'a','rest':{'type':'1','Other':'x'}}]"));
  }

  @Test
  void takesAGivenDelimiterAndQuote() {
    assertThat(
            text(
                "json_map",
                "order-id\tname\n1\t\"a\tb\"",
                contract("'format': 'csv', 'quote': '\\''", FIELDS)))
        .contains("\"a\\tb\"");
    assertThat(text("csv_to_json", "a^b\n'1^2'^\"", Map.of("delimiter", "^", "quote", "'")))
        .isEqualTo("[{\"a\":\"1^2\",\"b\":\"\\\"\"}]");
    assertThatThrownBy(() -> text("csv_to_json", "a", Map.of("quote", "''")))
        .isInstanceOf(CallException.class)
        .hasMessageContaining("one character");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
      a;b/1,5;2,5/3;4                 ! [{'a':'1,5','b':'2,5'},{'a':'3','b':'4'}]
      a;b/x, y;z/q, r;s               ! [{'a':'x, y','b':'z'},{'a':'q, r','b':'s'}]
      Report/a,b/1,2                  ! [{'a':'1','b':'2'}]
      Report,,/a,b,c/1,2,3            ! [{'a':'1','b':'2','c':'3'}]
      Report, March//a,b,c/1,2,3      ! [{'a':'1','b':'2','c':'3'}]
      Report/Made on,Monday//a,b,c/1,2,3/4,5,6 ! [{'a':'1','b':'2','c':'3'},{'a':'4','b':'5','c':'6'}]
      a/x y                           ! [{'a':'x y'}]
      ,a,a/0,1,2/,a,a/,3              ! [{'column1':'0','a':['1','2']},{'a':['3','']}]
      a,b                             ! []
      a, b/1, x/2,  y                 ! [{'a':'1','b':'x'},{'a':'2','b':' y'}]
      "a", "b", c/1, "x, y"/, " z"    ! [{'a':'1','b':'x, y','c':''},{'a':'','b':' z','c':''}]
      """)
  void findsTheHeaderWithNoContract(String file, String rows) {
    assertThat(text("csv_to_json", file.replace('/', '\n'))).isEqualTo(json(rows));
  }

  /** The file's own line end is |, and a stray one ~. */
  @ParameterizedTest
  @ValueSource(
      strings = {"a,b,c|x,y,z~w|x,y,z|", "a,b,c|x,y,z|x,y~w,z|x,y,z", "a,b,c|x~w,y,z|x,y,z|x,y,z"})
  void aLineBreakOfAnotherKindMakesNoRecord(String file) {
    for (List<String> ends : List.of(List.of("\r\n", "\n"), List.of("\n", "\r"))) {
      String text = file.replace("|", ends.get(0)).replace("~", ends.get(1));
      assertThatThrownBy(() -> text("csv_to_json", text)).hasMessageContaining("a line break");
    }
    for (String end : List.of("\n", "\r\n", "\r", "\r\r\n")) {
      assertThat(text("csv_to_json", file.replaceAll("[|~]", end))).contains("\"a\":\"w\"");
    }
  }

  @Test
  void namesWhatCannotBeRead() {
    assertThatThrownBy(() -> text("csv_to_json", "id,name\n1,a\nname,id\nb,2"))
        .hasMessageContaining("line 3, column 1: the header comes again in another order");
    assertThatThrownBy(() -> text("csv_to_json", "a,b\n1,2\n\"3,4\n5,6\n"))
        .hasMessageContaining("line 3, column 1: a quote in this row is never closed");
    assertThatThrownBy(() -> text("csv_to_json", "a,b\nx,y,z")).hasMessageContaining("3 cells");
    assertThatThrownBy(() -> text("csv_to_json", (Object) "a\nRené".getBytes(ISO_8859_1)))
        .hasMessageContaining("line 2, column 4: invalid UTF-8");
    assertThatThrownBy(() -> text("csv_to_json", "a,".repeat(5000) + "\nx".repeat(5000)))
        .hasMessageContaining("shorter than the header");
  }
}
