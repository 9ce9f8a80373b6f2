<?xml version="1.0" encoding="UTF-8"?>
<!-- What the Spark projects share: each runs its tests natively, and through the Hive classes. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.sameshape</groupId>
    <artifactId>engine-tests</artifactId>
    <version>0</version>
    <relativePath>pom.xml</relativePath>
  </parent>
  <artifactId>spark-tests</artifactId>
  <packaging>pom</packaging>

  <properties>
    <engine>spark.Spark</engine>
    <engine.sources>spark/*</engine.sources>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- The native route must work with no Hive at all. -->
          <execution>
            <id>default-test</id>
            <configuration>
              <classpathDependencyExcludes>
                <exclude>org.apache.hive:hive-exec</exclude>
                <exclude>org.apache.hive:hive-serde</exclude>
                <exclude>org.apache.spark:spark-hive_*</exclude>
              </classpathDependencyExcludes>
            </configuration>
          </execution>
          <execution>
            <id>hive-classes</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <reportNameSuffix>hive</reportNameSuffix>
              <systemPropertyVariables>
                <route>hive</route>
                <storageTests>false</storageTests>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
