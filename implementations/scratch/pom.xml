<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>lockstep-scratch</artifactId>

  <properties>
    <gather.phase>package</gather.phase>
    <argLine>--add-modules=jdk.incubator.vector</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-conformance</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>--add-modules=jdk.incubator.vector</arg>
            <arg>-Xlint:-incubating</arg>
          </compilerArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
