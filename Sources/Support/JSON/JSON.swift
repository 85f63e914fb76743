/// A JSON value whose objects keep the order of their keys.
///
///     let reply: JSON = ["title": JSON(title), "pages": JSON(pages)]
///     reply["title"].string
package enum JSON: Equatable, Sendable {
    case null
    case bool(Bool)
    case integer(Int)
    case number(Double)
    case string(String)
    case array([JSON])
    /// `line` is where it began in the parsed text, and 0 in a value made in code.
    case object([Member], line: Int32 = 0)

    package struct Member: Equatable, Sendable {
        package let key: String
        package let value: JSON

        package init(_ key: String, _ value: JSON) {
            self.key = key
            self.value = value
        }
    }

    package init(_ value: String?) { self = value.map(JSON.string) ?? .null }
    package init(_ value: Int?) { self = value.map(JSON.integer) ?? .null }
    package init(_ value: Double?) { self = value.map(JSON.number) ?? .null }
    package init(_ value: Bool) { self = .bool(value) }
    package init(_ values: [String]) { self = .array(values.map(JSON.string)) }

    package init(_ values: [String: String]) {
        self = .object(values.sorted { $0.key < $1.key }.map { Member($0.key, .string($0.value)) })
    }

    /// The member's value; `.null` if there is none, or if this is no object.
    package subscript(key: String) -> JSON { members?.last { $0.key == key }?.value ?? .null }

    package var members: [Member]? { if case .object(let members, _) = self { members } else { nil } }
    package var line: Int? { if case .object(_, let line) = self, line > 0 { Int(line) } else { nil } }
    package var array: [JSON]? { if case .array(let values) = self { values } else { nil } }
    package var string: String? { if case .string(let value) = self { value } else { nil } }
    package var bool: Bool? { if case .bool(let value) = self { value } else { nil } }

    package var int: Int? {
        switch self {
        case .integer(let value): value
        case .number(let value): Int(exactly: value)
        default: nil
        }
    }

    package var double: Double? {
        switch self {
        case .integer(let value): Double(value)
        case .number(let value): value.isFinite ? value : nil
        default: nil
        }
    }

    /// The strings of an array.
    package var strings: [String] { array?.compactMap(\.string) ?? [] }

    /// The members of an object that are strings.
    package var stringMap: [String: String] {
        (members ?? []).reduce(into: [:]) { map, member in map[member.key] = member.value.string }
    }

    /// This object followed by the members of another.
    package func adding(_ other: JSON) -> JSON { .object((members ?? []) + (other.members ?? [])) }
}

extension JSON: ExpressibleByDictionaryLiteral, ExpressibleByArrayLiteral, ExpressibleByStringLiteral {
    package init(dictionaryLiteral members: (String, JSON)...) { self = .object(members.map(Member.init)) }
    package init(arrayLiteral values: JSON...) { self = .array(values) }
    package init(stringLiteral value: String) { self = .string(value) }
}
