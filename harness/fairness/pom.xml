<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>lockstep-fairness</artifactId>
  <description>Times ejml and dl4j beside their libraries used bare. The script "run" starts it.</description>

  <dependencies>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-ejml</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-dl4j</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
