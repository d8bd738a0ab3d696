<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${installation}</directory>
      <outputDirectory>.</outputDirectory>
      <excludes>
        <exclude>bin/*</exclude>
        <exclude>${archive.omits}</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>${installation}/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
  </fileSets>
</assembly>
