-- As release 0.2.0 printed it. It stands for the tables that users have, so it never changes.

CREATE TABLE IF NOT EXISTS `dw`.`orders` (
  `row_key` STRING COMMENT 'Identifies the row, in any partition',
  `pos` INT COMMENT 'The position of the record in its payload',
  `dt` STRING,
  `violations` ARRAY<STRUCT<`field`: STRING, `path`: STRING, `rule`: STRING, `value`: STRING>> COMMENT 'What broke the contract, with the values as they came',
  `id` STRING,
  `amount` INT
) USING parquet;

CREATE TABLE IF NOT EXISTS `dw`.`items` (
  `row_key` STRING COMMENT 'Identifies the row, in any partition',
  `parent_key` STRING COMMENT 'The row_key of its parent',
  `pos` INT COMMENT 'The position within its parent',
  `sku` STRING
) USING parquet;

CREATE TABLE IF NOT EXISTS `dw`.`orders_rejects` (
  `row_key` STRING COMMENT 'Identifies the row, in any partition',
  `dt` STRING,
  `violations` ARRAY<STRUCT<`field`: STRING, `path`: STRING, `rule`: STRING, `value`: STRING>> COMMENT 'What broke the contract, with the values as they came',
  `payload` STRING COMMENT 'A payload that gave no record'
) USING parquet;

-- This fails if a table does not have the columns of the contract. See sameshape migrate.
SELECT assert_ok(concat_ws(' ',
  CASE WHEN lower(typeof((SELECT struct(`row_key`, `pos`, `dt`, `violations`, `id`, `amount`) FROM `dw`.`orders` LIMIT 1)))
    <> lower(typeof(CAST(NULL AS STRUCT<`row_key`: STRING, `pos`: INT, `dt`: STRING, `violations`: ARRAY<STRUCT<`field`: STRING, `path`: STRING, `rule`: STRING, `value`: STRING>>, `id`: STRING, `amount`: INT>)))
    THEN 'The table orders does not have the types of the contract. See sameshape migrate.' END,
  CASE WHEN lower(typeof((SELECT struct(`row_key`, `parent_key`, `pos`, `sku`) FROM `dw`.`items` LIMIT 1)))
    <> lower(typeof(CAST(NULL AS STRUCT<`row_key`: STRING, `parent_key`: STRING, `pos`: INT, `sku`: STRING>)))
    THEN 'The table items does not have the types of the contract. See sameshape migrate.' END,
  CASE WHEN lower(typeof((SELECT struct(`row_key`, `dt`, `violations`, `payload`) FROM `dw`.`orders_rejects` LIMIT 1)))
    <> lower(typeof(CAST(NULL AS STRUCT<`row_key`: STRING, `dt`: STRING, `violations`: ARRAY<STRUCT<`field`: STRING, `path`: STRING, `rule`: STRING, `value`: STRING>>, `payload`: STRING>)))
    THEN 'The table orders_rejects does not have the types of the contract. See sameshape migrate.' END)) AS columns_match;

-- Each payload is parsed once, for all tables.
DROP VIEW IF EXISTS sameshape_parsed_orders;

CACHE TABLE sameshape_parsed_orders AS
SELECT
  s.target = 'order' AS `is_order`,
  IF(s.target = 'order', struct(s.`row_key`, s.`pos`, s.`carried_1`, s.`violations`, s.`order_row`), NULL) AS `to_order`,
  s.target = 'items' AS `is_items`,
  IF(s.target = 'items', struct(s.`row_key`, s.`parent_key`, s.`pos`, s.`items_row`), NULL) AS `to_items`,
  s.target = 'order_rejects' AS `is_order_rejects`,
  IF(s.target = 'order_rejects', struct(s.`row_key`, s.`carried_1`, s.`violations`, s.`payload`), NULL) AS `to_order_rejects`
FROM (
SELECT r.*, p.carried_1, CASE WHEN r.target = 'order_rejects' THEN CAST(p.payload AS STRING) END AS payload
FROM (
  SELECT d.*, concat(digest, '-', CAST(row_number() OVER (PARTITION BY digest ORDER BY digest) AS STRING)) AS payload_key
  FROM (SELECT `body` AS payload, CAST(`dt` AS STRING) AS carried_1,
    md5(concat(coalesce(md5(`body`), ''), '/', coalesce(md5(CAST(`dt` AS STRING)), ''))) AS digest
    FROM `raw`) d
) p
LATERAL VIEW contract_tables(p.payload, 'Order', p.payload_key) r
) s;

INSERT INTO TABLE `dw`.`orders` (`row_key`, `pos`, `dt`, `violations`, `id`, `amount`)
SELECT
  s.`row_key`,
  s.`pos`,
  s.`carried_1`,
  s.`violations`,
  s.`order_row`.`id`,
  s.`order_row`.`amount`
FROM (SELECT `to_order`.* FROM sameshape_parsed_orders WHERE `is_order`) s
LEFT ANTI JOIN `dw`.`orders` t ON t.`row_key` = s.row_key;

INSERT INTO TABLE `dw`.`items` (`row_key`, `parent_key`, `pos`, `sku`)
SELECT
  s.`row_key`,
  s.`parent_key`,
  s.`pos`,
  s.`items_row`.`sku`
FROM (SELECT `to_items`.* FROM sameshape_parsed_orders WHERE `is_items`) s
LEFT ANTI JOIN `dw`.`items` t ON t.`row_key` = s.row_key;

INSERT INTO TABLE `dw`.`orders_rejects` (`row_key`, `dt`, `violations`, `payload`)
SELECT
  s.`row_key`,
  s.`carried_1`,
  s.`violations`,
  s.`payload`
FROM (SELECT `to_order_rejects`.* FROM sameshape_parsed_orders WHERE `is_order_rejects`) s
LEFT ANTI JOIN `dw`.`orders_rejects` t ON t.`row_key` = s.row_key;

DROP VIEW IF EXISTS sameshape_parsed_orders;
