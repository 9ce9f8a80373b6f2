-- As release 0.2.0 printed it. It stands for the tables that users have, so it never changes.

CREATE TABLE IF NOT EXISTS `dw`.`orders` (
  `row_key` STRING COMMENT 'Identifies the row, in any partition',
  `pos` INT COMMENT 'The position of the record in its payload',
  `violations` ARRAY<STRUCT<`field`: STRING, `path`: STRING, `rule`: STRING, `value`: STRING>> COMMENT 'What broke the contract, with the values as they came',
  `id` STRING,
  `amount` INT,
  `dt` STRING
) USING parquet PARTITIONED BY (`dt`);

CREATE TABLE IF NOT EXISTS `dw`.`items` (
  `row_key` STRING COMMENT 'Identifies the row, in any partition',
  `parent_key` STRING COMMENT 'The row_key of its parent',
  `pos` INT COMMENT 'The position within its parent',
  `sku` STRING,
  `dt` STRING
) USING parquet PARTITIONED BY (`dt`);

CREATE TABLE IF NOT EXISTS `dw`.`orders_rejects` (
  `row_key` STRING COMMENT 'Identifies the row, in any partition',
  `violations` ARRAY<STRUCT<`field`: STRING, `path`: STRING, `rule`: STRING, `value`: STRING>> COMMENT 'What broke the contract, with the values as they came',
  `payload` STRING COMMENT 'A payload that gave no record',
  `dt` STRING
) USING parquet PARTITIONED BY (`dt`);

-- This fails if a table does not have the columns of the contract. See sameshape migrate.
SELECT assert_ok(concat_ws(' ',
  CASE WHEN lower(typeof((SELECT struct(`row_key`, `pos`, `violations`, `id`, `amount`) FROM `dw`.`orders` LIMIT 1)))
    <> lower(typeof(CAST(NULL AS STRUCT<`row_key`: STRING, `pos`: INT, `violations`: ARRAY<STRUCT<`field`: STRING, `path`: STRING, `rule`: STRING, `value`: STRING>>, `id`: STRING, `amount`: INT>)))
    THEN 'The table orders does not have the types of the contract. See sameshape migrate.' END,
  CASE WHEN lower(typeof((SELECT struct(`row_key`, `parent_key`, `pos`, `sku`) FROM `dw`.`items` LIMIT 1)))
    <> lower(typeof(CAST(NULL AS STRUCT<`row_key`: STRING, `parent_key`: STRING, `pos`: INT, `sku`: STRING>)))
    THEN 'The table items does not have the types of the contract. See sameshape migrate.' END,
  CASE WHEN lower(typeof((SELECT struct(`row_key`, `violations`, `payload`) FROM `dw`.`orders_rejects` LIMIT 1)))
    <> lower(typeof(CAST(NULL AS STRUCT<`row_key`: STRING, `violations`: ARRAY<STRUCT<`field`: STRING, `path`: STRING, `rule`: STRING, `value`: STRING>>, `payload`: STRING>)))
    THEN 'The table orders_rejects does not have the types of the contract. See sameshape migrate.' END)) AS columns_match;

SELECT assert_ok(CASE WHEN '${dt}' IN ('', '\044{dt}') THEN 'set the variable dt to the partition, as with --hivevar dt=VALUE' END) AS partition_is_set;

-- Two raw rows with one id would get the same keys.
SELECT assert_ok(problem) AS ids_are_distinct FROM (
SELECT concat('the id must tell all raw rows apart, but several have (`id`) = ', min(id)) AS problem
FROM (SELECT concat_ws(', ', array(coalesce(CAST(`id` AS STRING), 'NULL'))) AS id FROM `raw` WHERE `dt` = '${dt}'
  GROUP BY `id` HAVING count(*) > 1) repeats
) found;

-- Each payload is parsed once, for all tables.
DROP VIEW IF EXISTS sameshape_parsed_orders;

CACHE TABLE sameshape_parsed_orders AS
SELECT
  s.target = 'order' AS `is_order`,
  IF(s.target = 'order', struct(s.`row_key`, s.`pos`, s.`violations`, s.`order_row`), NULL) AS `to_order`,
  s.target = 'items' AS `is_items`,
  IF(s.target = 'items', struct(s.`row_key`, s.`parent_key`, s.`pos`, s.`items_row`), NULL) AS `to_items`,
  s.target = 'order_rejects' AS `is_order_rejects`,
  IF(s.target = 'order_rejects', struct(s.`row_key`, s.`violations`, s.`payload`), NULL) AS `to_order_rejects`
FROM (
SELECT r.*, CASE WHEN r.target = 'order_rejects' THEN CAST(p.payload AS STRING) END AS payload
FROM (
  SELECT `body` AS payload,
    md5(concat(coalesce(md5('${dt}'), ''), '/', coalesce(md5(CAST(`id` AS STRING)), ''))) AS payload_key
  FROM `raw` WHERE `dt` = '${dt}'
) p
LATERAL VIEW contract_tables(p.payload, 'Order', p.payload_key) r
) s;

INSERT OVERWRITE TABLE `dw`.`orders` PARTITION (`dt` = '${dt}') (`row_key`, `pos`, `violations`, `id`, `amount`)
SELECT
  s.`row_key`,
  s.`pos`,
  s.`violations`,
  s.`order_row`.`id`,
  s.`order_row`.`amount`
FROM (SELECT `to_order`.* FROM sameshape_parsed_orders WHERE `is_order`) s;

INSERT OVERWRITE TABLE `dw`.`items` PARTITION (`dt` = '${dt}') (`row_key`, `parent_key`, `pos`, `sku`)
SELECT
  s.`row_key`,
  s.`parent_key`,
  s.`pos`,
  s.`items_row`.`sku`
FROM (SELECT `to_items`.* FROM sameshape_parsed_orders WHERE `is_items`) s;

INSERT OVERWRITE TABLE `dw`.`orders_rejects` PARTITION (`dt` = '${dt}') (`row_key`, `violations`, `payload`)
SELECT
  s.`row_key`,
  s.`violations`,
  s.`payload`
FROM (SELECT `to_order_rejects`.* FROM sameshape_parsed_orders WHERE `is_order_rejects`) s;

DROP VIEW IF EXISTS sameshape_parsed_orders;
