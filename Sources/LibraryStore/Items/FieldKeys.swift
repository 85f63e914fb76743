import Database
import Model
import Support

/// The form in which SQL compares details. It is derived, and can be worked out again.
extension Library {
    private static let versionKey: String = "field-version"

    static func key(ofField name: String, _ value: String) -> SQL {
        switch FieldType.storedKey(ofDetail: name, value) {
        case .number(let number): "\(number)"
        case .text(let text): "\(text)"
        case nil: "\(String?.none)"
        }
    }

    func refreshFieldKeysIfStale() throws {
        guard try state(Self.versionKey) != FieldType.version else { return }
        try write {
            try refreshFieldKeys(of: database.ints("SELECT DISTINCT item FROM field"))
            try setState(Self.versionKey, to: FieldType.version)
        }
    }

    func refreshFieldKeys(of ids: [Int]) throws {
        for batch in ids.chunks(of: Self.batchSize) {
            let fields = try database.rows(
                "SELECT item, name, field.value FROM \(each: Array(batch)) AS wanted CROSS JOIN field ON item = wanted.value"
            ) { (item: $0.int(0), name: $0.text(1), value: $0.text(2)) }
            for (item, name, value) in fields {
                let key = Self.key(ofField: name, value)
                try database.run(
                    "UPDATE field SET key = \(key) WHERE item = \(item) AND name = \(name) AND key IS NOT \(key)")
            }
        }
    }
}
