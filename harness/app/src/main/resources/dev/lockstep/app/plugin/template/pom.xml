<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>mynetwork</groupId>
  <artifactId>my-network</artifactId>
  <version>1.0</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <sdk>${project.basedir}/sdk</sdk>
  </properties>

  <dependencies>
    <!-- Lockstep's jars come from the sdk folder, so their version here is only a placeholder. -->
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-api</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${sdk}/lockstep-api.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-reference</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${sdk}/lockstep-reference.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-conformance</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${sdk}/lockstep-conformance.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.13.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>my-network</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
    </plugins>
  </build>
</project>
