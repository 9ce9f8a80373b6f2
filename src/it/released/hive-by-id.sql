-- As release 0.2.0 printed it. It stands for the tables that users have, so it never changes.

CREATE TABLE IF NOT EXISTS `dw`.`orders` (
  `row_key` STRING COMMENT 'Identifies the row, in any partition',
  `pos` INT COMMENT 'The position of the record in its payload',
  `violations` ARRAY<STRUCT<`field`: STRING, `path`: STRING, `rule`: STRING, `value`: STRING>> COMMENT 'What broke the contract, with the values as they came',
  `id` STRING,
  `amount` INT
) STORED AS ORC;

CREATE TABLE IF NOT EXISTS `dw`.`items` (
  `row_key` STRING COMMENT 'Identifies the row, in any partition',
  `parent_key` STRING COMMENT 'The row_key of its parent',
  `pos` INT COMMENT 'The position within its parent',
  `sku` STRING
) STORED AS ORC;

CREATE TABLE IF NOT EXISTS `dw`.`orders_rejects` (
  `row_key` STRING COMMENT 'Identifies the row, in any partition',
  `violations` ARRAY<STRUCT<`field`: STRING, `path`: STRING, `rule`: STRING, `value`: STRING>> COMMENT 'What broke the contract, with the values as they came',
  `payload` STRING COMMENT 'A payload that gave no record'
) STORED AS ORC;

-- This fails if a table does not have the columns of the contract. See sameshape migrate.
EXPLAIN DEPENDENCY CREATE VIEW `dw`.`sameshape_check_orders` PARTITIONED ON (`row_key`, `pos`, `violations`, `id`, `amount`) AS
SELECT array_contains(array(struct(`row_key`, `pos`, `id`, `amount`)),
  struct(CAST(NULL AS STRING), CAST(NULL AS INT), CAST(NULL AS STRING), CAST(NULL AS INT))) AS sameshape_same_types, *
FROM `dw`.`orders`;

EXPLAIN DEPENDENCY CREATE VIEW `dw`.`sameshape_check_items` PARTITIONED ON (`row_key`, `parent_key`, `pos`, `sku`) AS
SELECT array_contains(array(struct(`row_key`, `parent_key`, `pos`, `sku`)),
  struct(CAST(NULL AS STRING), CAST(NULL AS STRING), CAST(NULL AS INT), CAST(NULL AS STRING))) AS sameshape_same_types, *
FROM `dw`.`items`;

EXPLAIN DEPENDENCY CREATE VIEW `dw`.`sameshape_check_orders_rejects` PARTITIONED ON (`row_key`, `violations`, `payload`) AS
SELECT array_contains(array(struct(`row_key`, `payload`)),
  struct(CAST(NULL AS STRING), CAST(NULL AS STRING))) AS sameshape_same_types, *
FROM `dw`.`orders_rejects`;

-- Two raw rows with one id would get the same keys.
DROP TABLE IF EXISTS sameshape_ids_are_distinct;

CREATE TEMPORARY TABLE sameshape_ids_are_distinct STORED AS ORC AS
SELECT concat('the id must tell all raw rows apart, but several have (`id`) = ', min(id)) AS problem
FROM (SELECT concat_ws(', ', array(coalesce(CAST(`id` AS STRING), 'NULL'))) AS id FROM `raw`
  GROUP BY `id` HAVING count(*) > 1) repeats;

SELECT assert_ok(problem) AS ids_are_distinct FROM sameshape_ids_are_distinct;

-- Each payload is parsed once, for all tables.
FROM (
SELECT parsed.*
FROM (
SELECT r.*, CASE WHEN r.target = 'order_rejects' THEN CAST(p.payload AS STRING) END AS payload
FROM (
  SELECT `body` AS payload,
    md5(concat(coalesce(md5(CAST(`id` AS STRING)), ''))) AS payload_key
  FROM `raw`
) p
LATERAL VIEW contract_tables(p.payload, 'Order', p.payload_key) r
) parsed
LEFT JOIN (
  SELECT 'order' AS target, `row_key` AS row_key FROM `dw`.`orders`
  UNION ALL SELECT 'items' AS target, `row_key` AS row_key FROM `dw`.`items`
  UNION ALL SELECT 'order_rejects' AS target, `row_key` AS row_key FROM `dw`.`orders_rejects`
) loaded ON loaded.target = parsed.target AND loaded.row_key = parsed.row_key
WHERE loaded.row_key IS NULL
) s
INSERT INTO TABLE `dw`.`orders`
SELECT
  s.`row_key`,
  s.`pos`,
  s.`violations`,
  s.`order_row`.`id`,
  s.`order_row`.`amount`
WHERE s.target = 'order'
INSERT INTO TABLE `dw`.`items`
SELECT
  s.`row_key`,
  s.`parent_key`,
  s.`pos`,
  s.`items_row`.`sku`
WHERE s.target = 'items'
INSERT INTO TABLE `dw`.`orders_rejects`
SELECT
  s.`row_key`,
  s.`violations`,
  s.`payload`
WHERE s.target = 'order_rejects';
