<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>lockstep-spark</artifactId>

  <properties>
    <gather.phase>package</gather.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-training</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>4.3.0</version>
    </dependency>
  </dependencies>
</project>
