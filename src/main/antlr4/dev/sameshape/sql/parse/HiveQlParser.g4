// The SQL of Hive 2 to 4, Spark and MaxCompute, for lineage and for rewriting. What Hive lacks must
// be known to OtherDialects.java: by one of its own words, or by a rule or label that is listed there.
//
// Every decision must be made within seven tokens; after them Predictor takes the first alternative.
// Lists, AND, OR, joins and set operations are flat. Only chains of the binary operators in `value`
// nest, to the left and without limit: walk that side in a loop.
parser grammar HiveQlParser;

options { tokenVocab = HiveQlLexer; }

script : statement? (';' statement?)* EOF ;

statement
    : withClause? (queryBody | insert | merge | update | delete)
    | createTable
    | createView
    | load
    | use
    | drop
    | alter
    | cache
    | variable
    | copy
    | useOther
    | flow
    | control
    | otherStatement
    ;

// Changing rows

insert : insertClause query ;

insertClause
    : INSERT (ONCE INTO | INTO ONCE? | OVERWRITE) TABLE? tableName withOptions?
        (partitionSpec (IF NOT EXISTS)? columnList? | columnList partitionSpec?)?
        byName? replaceWhere?                                                      # insertTable
    | INSERT OVERWRITE LOCAL? DIRECTORY location? rowFormat? storage?
        (provider optionList?)?                                                    # insertDirectory
    ;

byName : BY NAME ;

replaceWhere : REPLACE (whereClause | USING columnList) ;

partitionSpec : PARTITION '(' partitionValue (',' partitionValue)* ')' ;

partitionValue : identifier (EQ expression)? ;

merge
    : MERGE (WITH OBJECT_KIND EVOLUTION)? INTO tableName tableAlias?
        USING source lateralView* ON expression mergeClause+
    ;

mergeClause : WHEN NOT? MATCHED mergeSide? (AND expression)? THEN mergeAction ;

mergeSide : BY identifier ;

mergeAction
    : UPDATE SET (STAR starExcept? | assignment (',' assignment)*)                        # mergeUpdate
    | DELETE                                                                              # mergeDelete
    | INSERT (STAR starExcept? | ('(' fieldName (',' fieldName)* ')')? VALUES valuesRow)  # mergeInsert
    ;

update : UPDATE tableName tableAlias? SET assignment (',' assignment)* fromClause? whereClause? ;

assignment : fieldName EQ expression ;

// A column, perhaps after its table and before a struct's fields.
fieldName : identifier ('.' identifier)* ;

delete : DELETE FROM tableName tableAlias? whereClause? ;

load
    : LOAD DATA LOCAL? INPATH location OVERWRITE? INTO TABLE tableName partitionSpec?
        (INPUTFORMAT STRING SERDE STRING)?
    | LOAD (OVERWRITE | INTO) TABLE tableName partitionSpec? FROM rest
    ;

copy
    : COPY INTO target=tableName rest
    | CLONE TABLE from=tableName partitionSpec? (',' partitionSpec)* TO target=tableName rest
    ;

// A step of a Databricks pipeline.
flow : CREATE FLOW tableName comment? AS (insert | applyChanges) | applyChanges ;

applyChanges
    : APPLY_CHANGES ONCE? INTO target=tableName FROM changeSource KEYS '(' keys=expressions ')'
        (whereClause | IGNORE NULL identifier | APPLY AS identifier WHEN expression)*
        SEQUENCE BY expressions (COLUMNS copied=someColumns)?
        (STORED AS IDENTIFIER IDENTIFIER NUMBER)? (IDENTIFIER IDENTIFIER ON someColumns)?
    ;

someColumns : star | columnList | identifier (',' identifier)* ;

changeSource : STREAM? (tableName | '(' tableName ')') ;

// What a Spark script has between its statements. ScriptLexer makes semicolons of the other words.
control
    : CONDITION expression? (WHEN expression)?
    | FOR (names+=identifier AS)? query
    | VARIABLES columnList EQ subquery
    | VARIABLES assignment (',' assignment)*
    | VARIABLES names+=identifier (',' names+=identifier)* dataType?
        ((DEFAULT | EQ) expression | FOR (query | identifier+ STRING))?
    ;

// Definitions

use : USE identifier ;

useOther : USE kind=(OBJECT_KIND | OTHER_OBJECT_KIND)? (tableName | STRING) ;

cache : CACHE LAZY? TABLE tableName optionList? (AS? query)? ;

// MaxCompute's @t := SELECT ..., @n := 1, and their declarations.
variable
    : OTHER_VARIABLE (TABLE '(' transformColumns ')' | dataType)?
        (ASSIGN ((CACHE ON)? query | expression))?
    ;

createTable
    : (CREATE (OR (REPLACE | REFRESH))? | REPLACE) (TEMPORARY | TEMP | TABLE_KIND | OTHER_TABLE_KIND)*
        TABLE (IF NOT EXISTS)? name=tableName
        (LIKE (like=tableName | identifier identifier STRING) | CLONE_DEPTH? CLONE like=tableName asOf?)?
        ('(' tableElement (',' tableElement)* ')')?
        tableOption*
        (AS? query)?
    ;

tableElement : tableConstraint | expectation | columnDefinition | untypedColumn ;

expectation : CONSTRAINT identifier EXPECT '(' expression ')' (ON identifier identifier identifier)? ;

// The query gives its type, or it is a variable that stands for columns.
untypedColumn : identifier comment? ;

columnDefinition : identifier dataType (columnConstraint | comment | generated | mask)* ;

mask : MASK tableName (USING COLUMNS anyList)? ;

generated : GENERATED (identifier | BY DEFAULT) AS ('(' expression ')' | identifier anyList?) ;

// A list whose words mean nothing to lineage.
anyList : '(' ~('(' | ')' | ';')* ')' ;

columnConstraint
    : (CONSTRAINT identifier)?
        ( NOT? NULL | PRIMARY KEY | UNIQUE | DEFAULT value | CHECK '(' expression ')'
        | (FOREIGN KEY)? references
        )
        (NOT? CONSTRAINT_STATE)*
    ;

tableConstraint
    : (CONSTRAINT identifier)?
        ( (PRIMARY KEY | UNIQUE) '(' identifier keyRole? (',' identifier keyRole?)* ')'
        | FOREIGN KEY columnList references
        | CHECK '(' expression ')'
        )
        (NOT? CONSTRAINT_STATE)*
    ;

// Databricks's TIMESERIES.
keyRole : IDENTIFIER ;

references : REFERENCES tableName columnList? ;

tableOption
    : comment
    | partitionedBy
    | CLUSTERED BY columnList (SORTED BY '(' sortItems ')')? INTO (NUMBER | IDENTIFIER) BUCKETS
    | (CLUSTERED | DISTRIBUTED | SORTED) ON columnList
    | SKEWED BY columnList ON '(' expressions ')'
    | WRITE LOCAL? ORDERED BY sortItems
    | rowFormat
    | storage
    | LOCATION location
    | TBLPROPERTIES settings
    | provider
    | optionList
    | layout
    | LIFECYCLE (NUMBER | IDENTIFIER)
    | otherOption
    | CONSTRAINT_STATE REWRITE
    ;

provider : USING (tableName | STRING) ;

otherOption
    : WITH? ROW FILTER tableName ON anyList
    | SCHEDULE (IDENTIFIER | REFRESH | NUMBER | STRING | TIME_UNIT | TIME ZONE)+
    | DEFAULT IDENTIFIER identifier
    | AUTO PARTITIONED BY '(' selectItem (',' selectItem)* ')'
    ;

optionList : OPTIONS settings ;

withOptions : WITH settings ;

settings : '(' setting (',' setting)* ')' ;

setting : (STRING | TABLE | fieldName) (EQ? expression)? ;

layout
    : CLUSTER BY (columnList | identifier)
    | RANGE CLUSTERED BY columnList (SORTED BY '(' sortItems ')')? (INTO NUMBER BUCKETS)?
    ;

partitionedBy : PARTITIONED (BY SPEC? | ON) '(' partitionColumn (',' partitionColumn)* ')' ;

// Without a type it is one of the table's own columns, or a transform of one, as in day(sold_at).
partitionColumn : columnDefinition | identifier ('(' expressions ')')? ;

rowFormat
    : ROW FORMAT SERDE STRING (WITH SERDEPROPERTIES settings)?
    | ROW FORMAT DELIMITED delimiter*
    ;

delimiter
    : (FIELDS | COLLECTION ITEMS | MAP KEYS | LINES) TERMINATED BY STRING (ESCAPED BY STRING)?
    | NULL DEFINED AS STRING
    ;

storage
    : STORED AS INPUTFORMAT STRING OUTPUTFORMAT STRING (FORMAT_DRIVER STRING)*
    | STORED (AS | BY) (identifier | STRING) (WITH SERDEPROPERTIES settings)?
    ;

properties : '(' STRING EQ STRING (',' STRING (EQ STRING)?)* ')' ;

// Here and for a number, IDENTIFIER admits a variable.
location : STRING | IDENTIFIER | OTHER_VARIABLE ;

comment : COMMENT STRING+ ;

createView
    : CREATE (OR (REPLACE | REFRESH))? GLOBAL? (TEMPORARY | TEMP | MATERIALIZED)? OTHER_TABLE_KIND*
        VIEW (IF NOT EXISTS)? tableName ('(' viewColumn (',' viewColumn)* ')')?
        tableOption* ((WITH OBJECT_KIND identifier+)? AS query | WITH IDENTIFIER+ comment? CODE_BODY)?
    ;

viewColumn : expectation | tableConstraint | identifier dataType? (columnConstraint | comment | mask)* ;

// DROP and ALTER are read only where they change what later statements mean.
drop
    : DROP (GLOBAL? (TEMPORARY | TEMP))? (TABLE | MATERIALIZED? VIEW) (IF EXISTS)? tableName
        (IDENTIFIER? | FOR rest)
    ;

alter : ALTER (TABLE | VIEW) tableName alteration ;

alteration
    : RENAME TO tableName                                                           # renameTable
    | (ADD | REPLACE) COLUMNS '(' tableElement (',' tableElement)* ')' IDENTIFIER?  # changeColumns
    | ADD (COLUMN | COLUMNS) (IF NOT EXISTS)?
        ('(' newColumn (',' newColumn)* ')' | newColumn (',' newColumn)*)
        IDENTIFIER?                                                                 # addColumns
    | CHANGE COLUMN? old=identifier columnDefinition
        (FIRST | AFTER after=identifier)? IDENTIFIER?                               # changeColumn
    | (RENAME COLUMN old=fieldName | CHANGE COLUMN? old=fieldName RENAME)
        TO identifier                                                               # renameColumn
    | DROP (COLUMN | COLUMNS) (IF EXISTS)?
        ('(' fieldName (',' fieldName)* ')' | fieldName (',' fieldName)*)
        IDENTIFIER?                                                                 # dropColumns
    | EXCHANGE partitionSpec WITH TABLE tableName                                   # exchangePartition
    | AS query                                                                      # redefineView
    | CHANGE COLUMN? identifier ('.' | COMMENT STRING | SET | DROP) rest  # otherAlteration
    | ~(';' | '.' | RENAME | ADD | REPLACE | CHANGE | DROP | EXCHANGE | AS) rest    # otherAlteration
    | (ADD | REPLACE | DROP) ~(';' | COLUMN | COLUMNS) rest                         # otherAlteration
    | RENAME ~(';' | COLUMN | TO) rest                                              # otherAlteration
    ;

newColumn : (parents+=identifier '.')* columnDefinition (FIRST | AFTER after=identifier)? ;

otherStatement
    : (COMMAND | OTHER_COMMAND | REFRESH | SET | DESC | ADD | COMMENT ON | '!') rest
    | REPLACE ~(';' | TABLE) rest
    | (CREATE (OR REPLACE)? (TEMPORARY | TEMP)? | DROP TEMPORARY? | ALTER)
        (OBJECT_KIND | OTHER_OBJECT_KIND | otherObject) rest
    | (ALTER MATERIALIZED | ALTER OTHER_TABLE_KIND | DELETE RESOURCE_KIND) rest
    ;

otherObject : (TABLE_KIND | FOREIGN) (LOCATION | OBJECT_KIND | OTHER_OBJECT_KIND) ;

rest : ~';'* ;

// Queries

query : withClause? queryBody ;

withClause : WITH RECURSIVE? namedQuery (',' namedQuery)* ;

namedQuery : identifier columnList? AS? subquery ;

// The query is never absent: StrictParser steps over a deep one, and parses it afterwards.
subquery : QUERY_OPEN query? ')' ;

// Hive gives UNION, INTERSECT and EXCEPT one precedence and applies them from the left.
queryBody : queryTerm (setOperator queryTerm)* ordering pipe* ;

pipe
    : PIPE_ARROW
        ( selectClause windowClause?
        | EXTEND items+=selectItem (',' items+=selectItem)*
        | AGGREGATE (items+=selectItem (',' items+=selectItem)*)?
            (GROUP (AND ORDER)? BY keys+=pipeKey (',' keys+=pipeKey)*)?
        | SET assignment (',' assignment)*
        | DROP fieldName (',' fieldName)*
        | AS identifier
        | whereClause
        | join
        | pivot
        | unpivot
        | otherSample
        | setOperator queryTerm
        | ordering
        )
    ;

pipeKey : selectItem (ASC | DESC)? ;

setOperator : op=(UNION | INTERSECT | EXCEPT | SET_MINUS) quantifier=(ALL | DISTINCT)? ;

queryTerm
    : selectClause fromClause? filters   # selectTerm
    | fromClause branch*                 # fromFirstTerm
    | VALUES valuesRow (',' valuesRow)* inlineAlias?  # valuesTerm
    | VALUES expressions inlineAlias?    # bareValuesTerm
    | TABLE tableName                    # tableTerm
    | subquery                           # nestedTerm
    ;

inlineAlias : tableAlias columnList? | AS columnList ;

branch : insertClause? selectClause lateralView* filters ordering ;

filters : whereClause? groupByClause? havingClause? windowClause? qualifyClause? ;

ordering
    : (orderByClause | orderByAll)? clusterByClause? distributeByClause? sortByClause? zOrder?
        windowClause? (limitClause | offsetClause)?
    ;

valuesRow : '(' selectItem (',' selectItem)* ')' ;

selectClause
    : SELECT quantifier=(ALL | DISTINCT)? selectItem (',' selectItem)*
    | SELECT TRANSFORM '(' selectItem (',' selectItem)* ')' transform
    | (MAP | REDUCE) selectItem (',' selectItem)* transform
    ;

selectItem : star | expression (AS name=identifier | bareAlias | AS columnList | AS STRING)? ;

star : (identifier '.' (identifier '.' (identifier '.')?)?)? STAR starExcept? starReplace? ;

starExcept : EXCEPT '(' fieldName (',' fieldName)* ')' ;

starReplace : REPLACE '(' selectItem (',' selectItem)* ')' ;

transform
    : rowFormat? (RECORDWRITER STRING)? USING STRING
        (AS ('(' transformColumns ')' | transformColumns))? rowFormat? (RECORDREADER STRING)?
    ;

transformColumns : transformColumn (',' transformColumn)* ;

transformColumn : identifier dataType? ;

fromClause : FROM (relation | UNIQUEJOIN uniqueJoinSource (',' uniqueJoinSource)+) ;

uniqueJoinSource : PRESERVE? tableName tableAlias? '(' expressions ')' ;

relation : source (join | lateralView | pivot | unpivot)* ;

pivot
    : PIVOT '(' aggregates+=selectItem (',' aggregates+=selectItem)* FOR (identifier | columnList)
        IN '(' cases+=selectItem (',' cases+=selectItem)* ')' ')' tableAlias?
    ;

unpivot
    : UNPIVOT (NULL_CHOICE NULLS)? '(' (identifier | columnList) FOR key=identifier
        IN '(' selectItem (',' selectItem)* ')' ')' tableAlias?
    ;

join : (',' | NATURAL? joinType? JOIN) source lateralView* (ON expression | USING columnList)? ;

joinType : INNER | CROSS | (LEFT | RIGHT | FULL) OUTER? | LEFT? (SEMI | ANTI) ;

lateralView
    : LATERAL VIEW OUTER? functionCall table=bareAlias?
        (AS columns+=identifier (',' columns+=identifier)* | bareColumns)?
    ;

bareColumns : bareAlias (',' bareAlias)* ;

source
    : VALUES (valuesRow (',' valuesRow)* | expressions) inlineAlias?       # valuesSource
    | STREAM ('(' tableName ')' | tableName) (tableAlias columnList?)?     # tableSource
    | tableName OTHER_VARIABLE? properties? withOptions? tableSample? asOf? otherSample?
        (tableAlias columnList? otherSample?)?                             # tableSource
    | LATERAL? subquery otherSample? (tableAlias columnList?)?             # subquerySource
    | LATERAL? TABLE subquery tableAlias columnList?                       # subquerySource
    | '(' relation ')' otherSample? (tableAlias columnList?)?              # nestedSource
    | identifier '(' ON source partitioning
        (namedArgument (',' namedArgument)*)? ')' tableAlias?              # partitionedSource
    | (LATERAL | STREAM)? functionCall (tableAlias columnList?)?           # functionSource
    | '(' (COMMAND | DESC) IDENTIFIER tableName limitClause? ')' tableAlias?  # reportSource
    ;

namedArgument : identifier '(' expression ')' ;

tableSample
    : TABLESAMPLE '('
        (BUCKET NUMBER OUT OF NUMBER (ON expressions)? | NUMBER (PERCENT | ROWS) | IDENTIFIER) ')'
    ;

otherSample : TABLESAMPLE anyList (REPEATABLE anyList)? | REPEATABLE anyList ;

asOf : FOR? (SNAPSHOT_KIND | VERSION | TIMESTAMP) AS OF value ;

tableAlias : AS identifier | bareAlias ;

whereClause : WHERE expression ;

groupByClause
    : GROUP BY
        ( kind=(ROLLUP | CUBE) '(' expressions ')' moreGroups?
        | groupingSets moreGroups?
        | '(' ')'
        | ALL
        | expressions (WITH kind=(ROLLUP | CUBE))? groupingSets?
        )
    ;

moreGroups : ',' expressions ;

groupingSets : GROUPING SETS '(' groupingSet (',' groupingSet)* ')' ;

groupingSet : '(' ')' | expression ;

havingClause : HAVING expression ;

qualifyClause : QUALIFY expression ;

windowClause : WINDOW namedWindow (',' namedWindow)* ;

namedWindow : identifier AS window ;

window : name=identifier | '(' name=identifier? partitioning frame? ')' ;

partitioning
    : ((PARTITION | DISTRIBUTE | CLUSTER) BY expressions)? ((ORDER | SORT) BY sortItems)?
    ;

frame : unit=(ROWS | RANGE) (BETWEEN frameBound AND frameBound | frameBound) ;

frameBound
    : CURRENT ROW
    | (UNBOUNDED | NUMBER | IDENTIFIER | value) direction=(PRECEDING | FOLLOWING)
    ;

orderByClause : ORDER BY sortItems ;

orderByAll : ORDER BY ALL (ASC | DESC)? (NULLS (FIRST | LAST))? ;

zOrder : ZORDER BY expressions ;

clusterByClause : CLUSTER BY expressions ;

distributeByClause : DISTRIBUTE BY expressions ;

sortByClause : SORT BY sortItems ;

sortItems : sortItem (',' sortItem)* ;

sortItem : expression direction=(ASC | DESC)? (NULLS nulls=(FIRST | LAST))? ;

limitClause
    : LIMIT (count=rowCount (OFFSET offset=rowCount)? | offset=rowCount ',' count=rowCount)
    ;

offsetClause : OFFSET value ;

rowCount : NUMBER | IDENTIFIER | '?' | ALL | value ;

// Expressions

expressions : expression (',' expression)* ;

expression : conjunction (OR conjunction)* ;

conjunction : value (AND value)* ;

// From the tightest operator to the loosest, as in Hive 4. Long forms have rules of their own, since
// the JVM compiles no method of over 8,000 bytes.
value
    : timeSpan                                                              # interval
    | otherConstant                                                         # otherLiteral
    | ':' identifier                                                        # namedParameter
    | '.'? NUMBER                                                           # numberLiteral
    | STRING+                                                               # stringLiteral
    | CHARSET (STRING | IDENTIFIER)                                         # charsetLiteral
    | (TRUE | FALSE)                                                        # booleanLiteral
    | NULL                                                                  # nullLiteral
    | type=(DATE | TIMESTAMP | TIMESTAMPLOCALTZ) STRING                     # typedLiteral
    | name=(CURRENT_DATE | CURRENT_TIMESTAMP) ('(' ')')?                    # currentTime
    | '?'                                                                   # parameter
    | CASE operand=expression? whenClause+ (ELSE otherwise=expression)? END # caseWhen
    | CAST '(' expression AS dataType (FORMAT format=STRING)? ')'           # cast
    | TRY_CAST '(' expression AS dataType ')'                               # otherCast
    | EXTRACT '(' field=identifier FROM expression ')'                      # extract
    | TRIM '(' (side=TRIM_SIDE characters=STRING? | characters=STRING)
        FROM expression ')'                                                 # trim
    | trimOfOthers                                                          # otherTrim
    | groupingSets                                                          # innerGroupingSets
    | TABLE passedTable                                                     # tableArgument
    | identifier FAT_ARROW expression                                       # argumentByName
    | EXISTS subquery                                                       # exists
    | subquery                                                              # scalarSubquery
    | '(' expression memberName? (',' expression memberName?)* ')'          # parenthesized
    | functionCall                                                          # call
    | identifier                                                            # column
    | base=value '[' index=expression ']'                                   # subscript
    | base=value '.' field=identifier                                       # dereference
    | base=value ':' field=identifier                                       # variantField
    | base=value ':' '[' index=expression ']'                               # variantField
    | value '[' STAR ']'                                                    # everyItem
    | value (DOUBLE_COLON dataType | COLLATE identifier)                    # otherCast
    | op=(PLUS | MINUS | TILDE) value                                       # unary
    | left=value op=CARET right=value                                       # binary
    | left=value op=(STAR | SLASH | MODULO | DIV) right=value               # binary
    | left=value op=(PLUS | MINUS) right=value                              # binary
    | left=value op=CONCAT right=value                                      # binary
    | value shift value                                                     # otherOperator
    | left=value op=AMPERSAND right=value                                   # binary
    | left=value op=PIPE right=value                                        # binary
    | left=value NOT? IN (subquery | '(' expressions ')')                   # in
    | left=value NOT? BETWEEN low=value AND high=value                      # between
    | left=value NOT? (LIKE | ILIKE) quantifier=(ANY | ALL) '(' expressions ')'  # likeAny
    | left=value NOT? op=(LIKE | ILIKE | RLIKE) right=value                 # like
    | value (ESCAPE STRING)                                                 # otherOperator
    | value (NOT? BARE_IN | NOT_BEYOND) value                               # otherOperator
    | left=value op=(EQ | NEQ | LT | LTE | GT | GTE)
        quantifier=(ANY | ALL) subquery                                     # quantified
    | left=value op=(LT | LTE | GT | GTE) right=value                       # comparison
    | left=value (op=(EQ | NEQ | NULL_SAFE_EQ) | op=IS NOT? DISTINCT FROM)
        right=value                                                         # comparison
    | left=value IS NOT? test=(NULL | TRUE | FALSE | UNKNOWN)               # is
    | (NOT | '!') value                                                     # not
    | parameters=value ARROW body=expression                                # lambda
    ;

timeSpan
    : (NUMBER | STRING | '(' (NUMBER | STRING) ')') TIME_UNIT (TO TIME_UNIT)?
    | INTERVAL (sign=(PLUS | MINUS)? (NUMBER | STRING | IDENTIFIER) | '(' expression ')')
        TIME_UNIT (TO TIME_UNIT)?
    ;

otherConstant
    : INTERVAL ((PLUS | MINUS)? (NUMBER | STRING | IDENTIFIER | OTHER_VARIABLE)
        (TIME_UNIT | SMALL_TIME_UNIT))+
    | (INTERVAL | TIME | TYPE_NAME | OTHER_TIME_TYPE) STRING
    | PREFIXED_STRING
    ;

trimOfOthers : TRIM '(' (TRIM_SIDE expression?)? FROM expression ')' ;

passedTable : subquery | '(' tableName ')' | tableName ;

shift : LT LT | GT GT GT? ;

whenClause : WHEN condition=expression THEN result=expression ;

memberName : AS identifier ;

// TO belongs to floor(sold_at TO DAY), and FROM to substring(sku FROM 2).
functionCall
    : functionName '(' quantifier=(ALL | DISTINCT)?
        ( (star | arguments+=expression memberName?)
          ((',' | FROM | FOR | PLACING) (star | arguments+=expression memberName?))*
        )?
        (TO TIME_UNIT)? nullTreatment? ')'
        (WITHIN GROUP '(' orderByClause ')')?
        (FILTER '(' whereClause ')')?
        nullTreatment? (OVER window)?
    ;

nullTreatment : (IGNORE | RESPECT) NULLS ;

functionName
    : (database=identifier '.' (identifier '.')?)? name=identifier
    | keyword=(LEFT | RIGHT | RLIKE | LIKE | DIV | EXISTS)
    ;

dataType
    : ARRAY LT element=dataType GT                        # arrayType
    | MAP LT key=dataType ',' element=dataType GT         # mapType
    | STRUCT LT structField (',' structField)* GT         # structType
    | UNIONTYPE LT dataType (',' dataType)* GT            # unionType
    | (STRUCT NEQ | INTERVAL (TIME_UNIT (TO TIME_UNIT)?)? | TIME | OTHER_TIME_TYPE)  # otherType
    | name=(TYPE_NAME | DATE | TIMESTAMP | TIMESTAMPLOCALTZ | IDENTIFIER) PRECISION?
        ('(' precision=NUMBER (',' scale=NUMBER)? ')')?
        ((WITH LOCAL? | WITHOUT) TIME ZONE | COLLATE identifier)?  # primitiveType
    ;

structField : identifier ':'? dataType (NOT NULL)? comment? ;

// Names

// TableNames.java keeps the name here, once it has worked it out.
tableName locals [String name] : IDENTIFIER_OF '(' expression (',' expressions)? ')' | identifier ('.' identifier)* ;

columnList : '(' identifier (',' identifier)* ')' ;

// An alias without AS cannot be a word that may start the next clause.
bareAlias : IDENTIFIER | QUOTED_IDENTIFIER | nonReserved ;

identifier
    : IDENTIFIER | QUOTED_IDENTIFIER | OTHER_VARIABLE | RESERVED_NAME | nonReserved | clauseWord
    ;

clauseWord
    : ANTI | CLUSTER | DISTRIBUTE | LIMIT | MAP | QUALIFY | REDUCE | SEMI | SET | SET_MINUS | SORT
    | VALUES | WINDOW | NATURAL
    ;

nonReserved
    : ADD | AFTER | ALTER | ARRAY | ASC | BUCKET | BUCKETS | CHANGE | CHECK | CLUSTERED
    | COLLECTION | COLUMN | COLUMNS | COMMAND | COMMENT | CONSTRAINT | CONSTRAINT_STATE | CUBE
    | CURRENT | DATA | DATE | DEFAULT | DEFINED | DELETE | DELIMITED | DESC | DIRECTORY
    | DISTRIBUTED | DROP | ESCAPED | EXTRACT | FIELDS | FILTER | FIRST | FOLLOWING | FOREIGN
    | FORMAT | FORMAT_DRIVER | GROUPING | IF | IGNORE | INPATH | INPUTFORMAT | INTERVAL | ITEMS
    | KEY | KEYS | LAST | LIFECYCLE | LINES | LOAD | LOCAL | LOCATION | MATCHED | MATERIALIZED
    | MERGE | NULLS | OBJECT_KIND | OF | OFFSET | ORDERED | OUT | OUTPUTFORMAT | OVERWRITE
    | PARTITIONED | PERCENT | PRECEDING | PRECISION | PRIMARY | RANGE | RECORDREADER | RECORDWRITER
    | REFERENCES | RENAME | REPLACE | RESOURCE_KIND | RESPECT | REWRITE | ROLLUP | ROW | ROWS
    | SERDE | SERDEPROPERTIES | SETS | SKEWED | SNAPSHOT_KIND | SORTED | SPEC | STORED | STRUCT
    | TABLE_KIND | TBLPROPERTIES | TEMPORARY | TERMINATED | TIME | TIMESTAMP | TIMESTAMPLOCALTZ
    | TIME_UNIT | TO | TRIM | TRIM_SIDE | TYPE_NAME | UNBOUNDED | UNIONTYPE | UNIQUE | UNKNOWN
    | UPDATE | USE | VIEW | WITHIN | WRITE | ZONE | EXCHANGE
    | CACHE | CLONE | CLONE_DEPTH | COLLATE | COPY | ESCAPE | EVOLUTION | GENERATED | GLOBAL
    | IDENTIFIER_OF | ILIKE | LAZY | NAME | NULL_CHOICE | OPTIONS | OTHER_COMMAND
    | OTHER_OBJECT_KIND | OTHER_TABLE_KIND | OTHER_TIME_TYPE | PIVOT | PLACING | RECURSIVE | REFRESH
    | REPEATABLE | SMALL_TIME_UNIT | STREAM | TEMP | TRY_CAST | UNPIVOT | VERSION | WITHOUT | ZORDER
    | AGGREGATE | APPLY | AUTO | EXPECT | EXTEND | FLOW | MASK | ONCE | SCHEDULE | SEQUENCE
    ;
