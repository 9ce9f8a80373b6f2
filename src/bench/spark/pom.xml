<?xml version="1.0" encoding="UTF-8"?>
<!-- Whole queries on Spark 4, beside Spark's own functions. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.sameshape</groupId>
    <artifactId>benchmarks</artifactId>
    <version>0</version>
  </parent>
  <artifactId>spark</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.sameshape</groupId>
      <artifactId>sameshape</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${sameshape.jar}</systemPath>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-hive_2.13</artifactId>
      <version>4.3.0</version>
    </dependency>
  </dependencies>
</project>
