package dev.lockstep.app.data;

import dev.lockstep.app.spec.DataSpec;

final class CsvSet {
    private CsvSet() {}

    static Examples examples(DataSpec.Csv csv, double validation) {
        return java.util.Optional.<Examples>empty().orElseThrow();
    }
}
