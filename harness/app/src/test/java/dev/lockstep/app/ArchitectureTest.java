package dev.lockstep.app;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses APP = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.lockstep.app");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.lockstep.app.(*)..").should().beFreeOfCycles().check(APP);
    }

    @Test
    void theDataPackagesHaveNoCyclesAmongThemselves() {
        slices().matching("dev.lockstep.app.(**)")
                .should()
                .beFreeOfCycles()
                .check(APP.that(resideInAPackage("..app.data..")));
    }

    @Test
    void onlyTheStoreSpeaksSql() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..store..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "org.h2..", "org.jdbi..")
                .check(APP);
    }

    @Test
    void theStoreNeitherPrintsNorKnowsSpecs() {
        noClasses()
                .that()
                .resideInAPackage("..store..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..terminal..", "..spec..")
                .check(APP);
    }

    @Test
    void onlyTheCommandLineKnowsPicocli() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(APP);
    }
}
