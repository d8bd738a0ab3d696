<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>mynetwork</groupId>
  <artifactId>my-network</artifactId>
  <version>1.0</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <lockstep.version>SDK_VERSION</lockstep.version>
  </properties>

  <repositories>
    <!-- Lockstep's jars come from the sdk folder, which is laid out as a Maven repository. -->
    <repository>
      <id>lockstep-sdk</id>
      <url>${project.baseUri}sdk</url>
      <releases>
        <checksumPolicy>ignore</checksumPolicy>
      </releases>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-api</artifactId>
      <version>${lockstep.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-reference</artifactId>
      <version>${lockstep.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.lockstep</groupId>
      <artifactId>lockstep-conformance</artifactId>
      <version>${lockstep.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>my-network</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <requireJavaVersion>
                  <version>[25,)</version>
                  <message>This project needs Java 25 or later, and Maven is running on Java ${java.version}. Install JDK 25 and set JAVA_HOME.</message>
                </requireJavaVersion>
                <requireMavenVersion>
                  <version>[3.10,)</version>
                  <message>This project needs Maven 3.10 or later, and this is Maven ${maven.version}.</message>
                </requireMavenVersion>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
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
        <version>3.7.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
    </plugins>
  </build>
</project>
