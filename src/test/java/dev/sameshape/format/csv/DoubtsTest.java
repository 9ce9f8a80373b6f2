package dev.sameshape.format.csv;

import static dev.sameshape.contract.Inline.contract;
import static dev.sameshape.contract.Inline.json;
import static dev.sameshape.function.Functions.bind;
import static dev.sameshape.function.Functions.list;
import static dev.sameshape.function.Functions.text;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.function.Functions;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What could be read in two ways is refused, with the option that settles it. */
class DoubtsTest {
  private static final String CONTRACT = contract("'format': 'csv'", "'id': {}, 'n': {}, 'x': {}");

  /** A slash stands for a line end, an arrow for a tab, and a caret in a result for a quote. */
  private static String file(String text) {
    return text.replace('/', '\n').replace('→', '\t');
  }

  private static Map<String, String> options(String text) {
    Map<String, String> options = new HashMap<>();
    for (String option : text == null ? new String[0] : text.split(" ", -1)) {
      options.put(option.split("=", 2)[0], option.split("=", 2)[1]);
    }
    return options;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '§',
      textBlock =
          """
      c/Books/Men | Shoes/Garden   ! ! [{'c':'Books'},{'c':'Men | Shoes'},{'c':'Garden'}]
      c/Ann/Smith, J               ! ! [{'c':'Ann'},{'c':'Smith, J'}]
      c/1,5/2,5                    ! columns=c ! [{'c':'1,5'},{'c':'2,5'}]
      id,note/--,--/1,x            ! ! [{'id':'--','note':'--'},{'id':'1','note':'x'}]
      ab|cd/--|--                  ! ! [{'ab':'--','cd':'--'}]
      a,b/1,"C:\\"                 ! ! [{'a':'1','b':'C:\\\\'}]
      a,b/C:\\,"\\"x\\\\\\y"       ! escape=\\ ! [{'a':'C:\\\\','b':'^x\\\\\\\\y'}]
      a,b/1\\,5,x\\/y              ! escape=\\ quote= ! [{'a':'1,5','b':'x\\ny'}]
      a,b/1,"x" /2,"y"             ! ! [{'a':'1','b':'x'},{'a':'2','b':'y'}]
      a,b/1,"x/2,y"                ! quote=" ! [{'a':'1','b':'x\\n2,y'}]
      a,b/1,"x/2,y"                ! quote= ! [{'a':'1','b':'^x'},{'a':'2','b':'y^'}]
      a→b/1→"x/y"/2→"z"            ! ! [{'a':'1','b':'x\\ny'},{'a':'2','b':'z'}]
      a→b/1→"x/2→y"/3→"Best" mug   ! ! [{'a':'1','b':'^x'},{'a':'2','b':'y^'},{'a':'3','b':'^Best^ mug'}]
      a→b/1→"12"" pan"             ! ! [{'a':'1','b':'12^ pan'}]
      a;b, c/x;1,5                 ! delimiter=; ! [{'a':'x','b, c':'1,5'}]
      sep=;/a;b, c/x;1,5           ! ! [{'a':'x','b, c':'1,5'}]
      a||b/A||x|y                  ! delimiter=|| ! [{'a':'A','b':'x|y'}]
      a，b/九，￥5                  ! delimiter=， ! [{'a':'九','b':'￥5'}]
      A,1.50/B,                    ! header=false ! [{'column1':'A','column2':'1.50'},{'column1':'B','column2':''}]
      size,36/A,2                  ! header=true ! [{'size':'A','36':'2'}]
      r,2023,2024/East,1,2         ! ! [{'r':'East','2023':'1','2024':'2'}]
      a,b/1,2/"End/,/              ! footer=1 ! [{'a':'1','b':'2'}]
      a,b/1,2/End                  ! footer=0 ! [{'a':'1','b':'2'},{'a':'End','b':''}]
      a,b,c/1,2,3/4,5              ! ! [{'a':'1','b':'2','c':'3'},{'a':'4','b':'5','c':''}]
      a,b/x/y,2                    ! ! [{'a':'x','b':''},{'a':'y','b':'2'}]
      a,b/`01,``x                  ! textMark=` ! [{'a':'01','b':'`x'}]
      a,b,c/`"1,5",x,              ! textMark=` ! [{'a':'1,5','b':'x','c':''}]
      a,b,c/`"x,`y",`"z"           ! textMark=` ! [{'a':'^x','b':'y^','c':'^z^'}]
      a,b/`"x" y,`"z"              ! textMark=` ! [{'a':'^x^ y','b':'^z^'}]
      a,b/1,2/3,4/;                ! footer=1 delimiter=, ! [{'a':'1','b':'2'},{'a':'3','b':'4'}]
      name,value/port,80/name,prod ! header=true ! [{'name':'port','value':'80'},{'name':'name','value':'prod'}]
      Account,4711/a,b/x,1         ! columns=a ! [{'a':'x','b':'1'}]
      a,b,/1,2,/3,4,CR             ! ! [{'a':'1','b':'2'},{'a':'3','b':'4','column3':'CR'}]
      Order ID,ID,id/1,2,3         ! columns=order_id,id ! [{'order_id':'1','ID':'2','id':'3'}]
      a,b/x,y/a,b/z,w              ! ! [{'a':'x','b':'y'},{'a':'z','b':'w'}]
      Q1 2024,c1/5,v1              ! ! [{'Q1 2024':'5','c1':'v1'}]
      name,type/name,text          ! header=true ! [{'name':'name','type':'text'}]
      id,red,blue/1,red,blue       ! ! [{'id':'1','red':'red','blue':'blue'}]
      """)
  void readsWhatHasOneReading(String file, String options, String rows) {
    assertThat(text("csv_to_json", file(file), options(options)))
        .isEqualTo(json(rows).replace("^", "\\\""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '§',
      textBlock =
          """
      a,b/1,"say \\"hi\\""         ! ! line 2, column 10: text follows the closing quote of this cell; if \\" stands
      a→b/1→"say \\"hi\\""         ! ! option escape
      a,b/1,"x\\", y"              ! ! option escape
      a,b/1,"the "big" mug"        ! ! option quote
      a,b/1,"x/2,y/3,12"           ! ! line 2, column 1: a quoted cell holds lines that look like rows
      a,b/A1,"x/700,y/B,12"        ! ! look like rows
      a,b/1,"/2,"                  ! ! look like rows
      a;b, c/x;1,5                 ! ! option delimiter
      A,1.50/B,2.50                ! ! option header
      a@b.cd,Ann/e@f.gh,Bob        ! ! option header
      2024-03-01;x/2024-03-02;y    ! ! option header
      Ann,a@b.cd                   ! ! option header
      Ann,Rome/Bob,Oslo/Cy,Rome    ! ! option header
      Ann,on,red/Bob,on,red        ! ! option header
      red/blue/red                 ! ! option header
      Ann,true/Bob,false           ! ! option header
      Ann,www.a.org/Bob,www.b.org  ! ! option header
      Ann,5 kg/Bob,60 g            ! ! option header
      Ann,Jan 5 2024/Bob,May 6 2024 ! ! option header
      c/Ann/Bob//Men|Shoes         ! ! option columns
      Title/a,b/x,y                ! ! option columns
      c/1,5/2,5                    ! ! option columns
      Details,Values/a,b/x,1/y,2   ! ! line 2, column 1: this row may be the header too
      Sales, March//a,b/x,1        ! ! option columns
      id,a/1,x//sku,n,m/A,1,2      ! ! option columns
      id,a/1,x//id,a,b/2,y,z       ! ! line 4
      id,a/1,x/b,ID,A/z,2,y        ! ! line 3, column 1: the header comes again
      id,amount/1,5/id,total/2,6   ! header=true ! line 3, column 1: the header comes again
      day,sum/x,5/date,sum/y,6     ! header=true ! line 3, column 1: the header comes again
      a,b/1,2/3,4/;                ! footer=1 ! line 4, column 1: a last line of only
      a;b/1;2/3;4/|/End            ! footer=2 ! option delimiter
      a,b,c/"1,""x, y"",2"/3,z,4   ! ! line 2, column 1: the row has 1 cells and the header 3; all of it is in one
      a,b/1,2/***END***            ! ! option footer
      a,b/1,2/***END***,           ! ! option footer
      a,b,c/x,2,y/TRAILER,1        ! ! option footer
      a,b/1,2/End/a,b/3,4          ! ! line 3, column 1: 'End' is unlike the rows above it
      a,b/x,1/y,2/Total,3          ! ! option footer
      a,b,/1,2/3,Smith, J          ! ! the row has 3 cells and the header 2
      a,b,c/,kg,-/x,1,2            ! ! line 2, column 1: the row looks like units
      T/a,b/1,2/One/Two/Three      ! ! line 4, column 1: 'One' is unlike
      a,b/1,2                      ! footer=2 ! no table stands above the footer
      Title/A,1/B,2                ! header=false ! wider than the first
      """)
  void refusesWhatHasTwo(String file, String options, String message) {
    assertThatThrownBy(() -> text("csv_to_json", file(file), options(options)))
        .isInstanceOf(DataException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
      G,10/H,5/Subtotal,15/I,1/J,2/Subtotal,3/Grand Total,18 ! Subtotal,15/Subtotal,3/Grand Total,18
      East,5/East Total,5/West,2/Total West,2/Total,7        ! East Total,5/Total West,2/Total,7
      a,1/Sum,1/b,2/Sum,2/A Total,3/c,4/Sum,4/d,5/Sum,5/B Total,9/Total,12 ! Sum,1/Sum,2/A Total,3/Sum,4/Sum,5/B Total,9/Total,12
      A,33.33/B,33.33/C,33.33/Total,100.00                   ! Total,100.00
      A,33.33/B,33.33/C,33.33/**Total**,100                  ! **Total**,100
      A,333/B,333/C,333/Итого,1000                           ! Итого,1000
      A,1.5/B,(0.5)/,1.0                                     ! ,1.0
      A,x,1/B,y,2/East,Total,3                               ! East,Total,3
      A,1/id,n,x/B,2/C,3/Total,5                             ! Total,5
      1,,5/2,,6/Saldo,,11                                    ! Saldo,,11
      1,x,5/2,y,6/Other,z,11                                 !
      A,1/B,2/Gesamtergebnis,3                               ! Gesamtergebnis,3
      1,5,a/2,6,b/,11,Total                                  ! ,11,Total
      1,5,a/2,6,b/3,7,Total                                  !
      Shell,100/Total Energies,100/BP,7                      !
      A,33.33/B,33.33/Total,67.66                            !
      Shell,1,40.50/Total,1,55.20                            !
      A,1/B,2/Summer,3/,7                                    !
      """)
  void aContractReportsEachTotal(String rows, String totals) {
    assertThat(list("contract_check", file("id,n,x/" + rows), CONTRACT))
        .extracting(violation -> (Object) ((List<?>) violation).get(3))
        .containsExactly(totals == null ? new Object[0] : totals.split("/", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {
        "id,n/1,2/id,n,x/3,4,5",
        "id,y,z/1,2,3//id,n,x/3,4,5",
        "id/1/2/id,n/3,4",
        "id,y/1,2/id,n,x/3,4,5"
      })
  void aContractDropsNoEarlierExport(String file) {
    assertThatThrownBy(() -> text("json_map", file(file), CONTRACT))
        .hasMessageContaining("read each table apart");
  }

  /** The short row is judged by the one above it, which is text by then, wherever that starts. */
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aShortRowBelowUnitsIsARecord() {
    for (int spaces = 0; spaces < 24; spaces++) {
      assertThat(list("contract_check", file("id,n,x" + " ".repeat(spaces) + "/,kg/A,3"), CONTRACT))
          .extracting(violation -> (Object) ((List<?>) violation).get(3))
          .containsExactly(",kg");
    }
  }

  @Test
  void oneFilesHeaderDoesNotChangeTheNext() {
    List<String> files =
        List.of(
            "id,n/1,2",
            "id,n,x/1,2,3",
            "id,n",
            "id,n/",
            "n;id/2;1",
            "T/id,n/1,2",
            "T/id,nn/1,2",
            "id,n\r/1,2",
            "id,n\r1,2",
            "id/1",
            "id/id,n/1,2",
            "id→n/\"1\"→\"2\"",
            "id→n/\"1→2");
    for (String first : files) {
      for (String second : files) {
        Functions.Bound rows = bind(List.of(), "contract_rows", "", CONTRACT);
        rows.on(file(first));
        assertThat(rows.on(file(second))).isEqualTo(list("contract_rows", file(second), CONTRACT));
      }
    }
  }

  @Test
  void anEncodingCountsForBytesThatHaveNoMark() {
    String file = "id\nPiña €";
    Map<String, String> western = Map.of("encoding", "windows-1252");
    byte[] bytes = file.getBytes(Charset.forName("windows-1252"));
    for (Object payload : List.of(bytes, file, ("\uFEFF" + file).getBytes(UTF_16LE))) {
      assertThat(text("csv_to_json", payload, western)).isEqualTo(json("[{'id':'Piña €'}]"));
    }
    assertThat(text("json_map", bytes, contract("'format':'csv','encoding':'cp1252'", "'id':{}")))
        .contains("Piña €");
    assertThatThrownBy(() -> text("csv_to_json", (Object) bytes))
        .hasMessageContaining("option encoding");
    assertThatThrownBy(() -> text("csv_to_json", new byte[] {'a', '\n', (byte) 0x81}, western))
        .hasMessageContaining("line 2, column 1: invalid windows-1252");
  }

  @ParameterizedTest
  @CsvSource({"encoding=none", "footer=-1", "header=1", "escape=ab", "delimiter=", "delimiter=\""})
  void aWrongOptionFailsTheCall(String option) {
    assertThatThrownBy(() -> text("csv_to_json", "a", options(option)))
        .isInstanceOf(CallException.class)
        .hasMessageContaining(option.split("=", 2)[0]);
  }
}
