/// A statement with its values. Whatever is interpolated is bound, so users' text stays text.
///
///     try connection.run("UPDATE item SET title = \(title) WHERE id = \(id)")
package struct SQL: ExpressibleByStringInterpolation, Sendable {
    enum Value: Sendable {
        case null
        case integer(Int)
        case real(Double)
        case text(String)
        case blob([UInt8])
    }

    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var text: String = ""
        fileprivate var values: [Value] = []

        package init(literalCapacity: Int, interpolationCount: Int) {
            text.reserveCapacity(literalCapacity + interpolationCount)
            values.reserveCapacity(interpolationCount)
        }

        package mutating func appendLiteral(_ literal: String) { text += literal }
        package mutating func appendInterpolation(_ value: Int?) { bind(value.map(Value.integer)) }
        package mutating func appendInterpolation(_ value: Bool) { bind(.integer(value ? 1 : 0)) }
        package mutating func appendInterpolation(_ value: Double?) { bind(value.map(Value.real)) }
        package mutating func appendInterpolation(_ value: String?) { bind(value.map(Value.text)) }
        package mutating func appendInterpolation(_ value: [UInt8]) { bind(.blob(value)) }

        package mutating func appendInterpolation(_ fragment: SQL) {
            text += fragment.text
            values += fragment.values
        }

        /// A table of any number of integers, in a column `value`, in the order given.
        package mutating func appendInterpolation(each numbers: [Int]) {
            text += "json_each(?)"
            var list = Array("[".utf8)
            for number in numbers {
                if list.count > 1 { list.append(UInt8(ascii: ",")) }
                list += String(number).utf8
            }
            values.append(.text(String(decoding: list + "]".utf8, as: UTF8.self)))
        }

        private mutating func bind(_ value: Value?) {
            text += "?"
            values.append(value ?? .null)
        }
    }

    let text: String
    let values: [Value]

    package init(stringLiteral text: String) {
        self.text = text
        values = []
    }

    package init(stringInterpolation: StringInterpolation) {
        text = stringInterpolation.text
        values = stringInterpolation.values
    }

    /// A statement that may replace a row first copies every page that it touches, which a large import cannot afford.
    package static func insert(mayExist: Bool) -> SQL { mayExist ? "INSERT OR REPLACE" : "INSERT" }

    /// True when every condition is. Nested by halves, because SQLite limits the depth of an expression.
    package static func all(_ conditions: [SQL]) -> SQL { combine(conditions[...], with: "AND") ?? "1" }
    package static func any(_ conditions: [SQL]) -> SQL { combine(conditions[...], with: "OR") ?? "0" }

    private static func combine(_ conditions: ArraySlice<SQL>, with word: SQL) -> SQL? {
        let half = conditions.count / 2
        guard let left = half > 0 ? combine(conditions.prefix(half), with: word) : nil,
            let right = combine(conditions.dropFirst(half), with: word)
        else { return conditions.first }
        return "(\(left) \(word) \(right))"
    }
}
