package dev.sameshape.profile.schema;

import static dev.sameshape.contract.Inline.json;
import static dev.sameshape.profile.draft.Loading.assertLoads;
import static dev.sameshape.profile.draft.Loading.field;
import static dev.sameshape.profile.draft.Loading.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.profile.draft.Draft;
import dev.sameshape.profile.draft.Outline;
import dev.sameshape.profile.draft.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonSchemaTest {
  @TempDir Path folder;

  private Outline outline(String schema, String root) throws IOException {
    return new JsonSchema(Files.writeString(folder.resolve("api.json"), json(schema)))
        .outline(root);
  }

  private String draft(String schema, String root) throws IOException {
    return Draft.of(outline(schema, root), new Records(null)).text(false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'type': 'integer', 'format': 'int32'}                    | 5            | dataType:Int,required:true
      {'type': ['integer', 'null']}                             | null         | dataType:Long
      {'type': 'number', 'nullable': true}                      | 1.2345e-20   | dataType:Double
      {'type': 'number', 'multipleOf': 0.01}                    | 1.5          | dataType:Decimal(38,18),required:true
      {'type': 'string', 'writeOnly': true}                     | null         | dataType:String
      {'anyOf': [{'type': 'integer'}, {}]}                      | 'text'       | dataType:String
      {'anyOf': [{'enum': ['a']}, true]}                        | {'k': 1}     | dataType:String
      {'oneOf': [{'properties': {'a': {}}}, {'title': 'Any'}]}  | 'text'       | dataType:String
      {'type': 'integer', 'anyOf': [{'minimum': 5}, {}]}        | 1            | dataType:Long,required:true
      {'allOf': [{'type': 'integer'}, {'description': 'D'}]}    | 1            | dataType:Long,required:true,desc:D
      {'prefixItems': [{'type': 'integer'}]}                    | [1, 'a', {}] | dataType:String,isArr:true
      {'prefixItems': [{'type': 'integer'}], 'items': false}    | [1]          | dataType:Long,isArr:true
      {'prefixItems': [{'type': 'integer'}], 'maxItems': 1}     | [1]          | dataType:Long,isArr:true
      {'prefixItems': [{'type': 'integer'}], 'items': {}}       | [1, 'a']     | dataType:String,isArr:true
      {'items': [{'type': 'integer'}]}                          | [1, 'a']     | dataType:String,isArr:true
      {'items': [{'type': 'integer'}], 'additionalItems': {'type': 'number'}} | [1, 0.5] | dataType:Double,isArr:true
      {'anyOf': [{'items': {'type': 'integer'}}, {'type': 'array'}]} | ['a']   | dataType:String,isArr:true
      {'type': 'number', 'format': 'double'}                    | 1e-30        | dataType:Double,required:true
      {'type': 'string', 'format': 'date', 'description': 'D'}  | '2024-02-29' | dataType:Date,required:true,desc:D
      {'enum': ['a', 'b']}                                      | 'a'          | dataType:String,required:true,enum:[a,b]
      {'oneOf': [{'const': 'a'}, {'type': 'string'}]}           | 'z'          | dataType:String,required:true
      {'anyOf': [{'type': 'boolean'}, {'type': 'null'}]}        | true         | dataType:Boolean
      {'type': ['string', 'number']}                            | 1            | dataType:String,required:true
      {'type': 'array', 'items': {'type': 'integer'}}           | []           | dataType:Long,isArr:true
      {'additionalProperties': {'type': 'integer'}}             | {'k': 1}     | dataType:Long,isMap:true
      {}                                                        | {'k': 1}     | dataType:String
      true                                                      | null         | dataType:String
      """)
  void aFieldHoldsWhatItsSchemaAllows(String schema, String value, String settings)
      throws IOException {
    String contract = draft("{'required': ['v'], 'properties': {'v': " + schema + "}}", null);
    assertThat(field(contract, "v")).isEqualTo("{path:v," + settings + "}");
    assertLoads(contract, List.of(json("{'v': " + value + "}")));
  }

  @Test
  void combinesSubtypesAndCutsRecursion() throws IOException {
    String api =
        """
        {'openapi': '3.0.0', 'components': {'schemas': {
          'Pet': {'required': ['id'], 'properties': {'id': {'type': 'integer'}, 'kids': {'items': {'$ref': '#/components/schemas/Pet'}}},
                  'oneOf': [{'$ref': '#/components/schemas/Cat'}, {'$ref': '#/components/schemas/a~1Dog'}]},
          'Cat': {'allOf': [{'$ref': '#/components/schemas/Pet'}, {'required': ['lives'], 'properties': {'lives': {'type': 'integer'}}}]},
          'a/Dog': {'properties': {'barks': {'type': 'boolean'}}, 'additionalProperties': true}}}}
        """;
    String pet = draft(api, "Pet");
    assertThat(field(pet, "id")).endsWith("required:true}");
    assertThat(field(pet, "lives")).isEqualTo("{path:lives,dataType:Long}");
    assertThat(pet).contains("extendInfo", "barks", "Recursive");
    assertThat(field(draft(api, "Cat"), "lives")).endsWith("required:true}");
    assertThat(outline(api, "Pet").arrayKeys()).isEqualTo("$.kids,kids.kids");
  }

  @Test
  void moneyAndIdsStayExact() throws IOException {
    String contract =
        draft("{'properties': {'unitPrice': {'type': 'number'}, 'id': {'type': 'number'}}}", null);
    assertThat(List.of(field(contract, "unitPrice"), field(contract, "id")))
        .allMatch(settings -> settings.contains("Decimal(38,18)"));
  }

  @Test
  void aPropertyIsAnythingIfAChoiceSaysSoAndNotIfAPartDescribesIt() throws IOException {
    String parts = "[{'properties': {'a': {'type': 'integer'}}}, {'properties': {'a': {}}}]";
    assertThat(field(draft("{'oneOf': " + parts + "}", null), "a")).contains("String");
    assertThat(field(draft("{'allOf': " + parts + "}", null), "a")).contains("Long");
  }

  private static final String PETS =
      """
      openapi: 3.0.3
      components:
        schemas:
          Home:
            properties:
              pets: {type: array, items: {allOf: [$ref: "#/components/schemas/Pet"]}}
              cat: {$ref: "#/components/schemas/Cat"}
          Pet:
            required: [kind]
            discriminator: {propertyName: kind, mapping: {fish: "more/fish.yml#/Fish"}}
            properties: {kind: {type: string}}
          Cat:
            allOf:
              - $ref: "#/components/schemas/Pet"
              - {required: [lives], properties: {lives: &count {type: integer}}}
          Kitten:
            allOf: [$ref: "#/components/schemas/Cat", properties: {weeks: {<<: *count, format: int32}}]
          Dog:
            allOf: [$ref: "#/components/schemas/Pet", properties: {from: {enum: [NO, 012, null]}}]
      """;

  @Test
  void aDiscriminatorBringsItsSubtypesFromYamlAndOtherFiles() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("more")).resolve("fish.yml"),
        "Fish: {allOf: [$ref: '../api.json#/components/schemas/Pet', $ref: fins.json]}");
    Files.writeString(
        folder.resolve("more/fins.json"), json("{'properties': {'fins': {'type': 'integer'}}}"));
    String home = draft(PETS, null);
    assertThat(names(home, "pets")).hasToString("[kind, lives, from_, fins, weeks]");
    assertThat(names(home, "cat")).hasToString("[kind, lives, weeks]");
    assertThat(field(home, "pets.kind")).endsWith("required:true}");
    assertThat(field(home, "pets.lives")).isEqualTo("{path:lives,dataType:Long}");
    assertThat(field(home, "pets.weeks")).isEqualTo("{path:weeks,dataType:Int}");
    assertThat(field(home, "pets.from_")).contains("enum:[NO,012]");
    assertThat(field(home, "cat.lives")).endsWith("required:true}");
  }

  @Test
  void aliasesCannotBlowAFileUp() {
    StringBuilder yaml = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 60; i++) {
      yaml.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    assertThatThrownBy(() -> draft(yaml.toString(), null)).hasMessageContaining("aliases");
  }

  @Test
  void draftsTheSampleApi() throws IOException {
    Outline outline = new JsonSchema(Path.of("test-resources/sp-api/openapi.json")).outline(null);
    assertThat(outline.arrayKeys()).contains("payload.Orders");
    assertLoads(
        Draft.of(outline, new Records("payload.Orders")).text(true),
        List.of(Files.readString(Path.of("test-resources/sp-api/orders.json"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'definitions': {'A': {}, 'B': {}}}          |       | 2 definitions that could be the root: A, B
      {'A': {'type': 'object'}, 'B': {'enum': []}} |       | 2 definitions that could be the root: A, B
      {'definitions': {'Order': {}}}               | Ordre | did you mean 'Order'?
      {'properties': {'a': {'$ref': 'other.json'}}} |      | at $.properties.a: the $ref 'other.json' needs the file
      {'$ref': 'https://schemas.invalid/a.json'}   |       | is no relative path, and is never opened
      {'$ref': '%2Fa.json'}                        |       | is no relative path, and is never opened
      {'$ref': '#/$defs/A'}                        |       | names nothing
      openapi: 3.0.0                               |       | is no schema
      type: [object                                |       | api.json: malformed YAML at line 1, column 14
      items: &a {items: *a}                        |       | aliases nest over the limit of 200 levels
      type: !!java.io.File x                       |       | malformed YAML at line 1
      <xs:schema/>                                 |       | give an XML Schema as an XSD
      {'properties': [{'a': {}}]}                  |       | at $.properties: this must be one object of names
      {'id': 1}                                    |       | is no schema
      {'type':                                     |       | api.json: malformed JSON at line 1
      """)
  void saysWhatIsWrong(String schema, String root, String message) {
    assertThatThrownBy(() -> draft(schema, root)).hasMessageContaining(message);
  }
}
