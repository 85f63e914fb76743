import Support
import TextTools

/// Reads the one table that a Lua file returns, as data. Nothing in it is ever run.
///
/// A table becomes an object, whose numbered members have their numbers as keys. A field that is no plain value is a
/// fault, and is passed over.
struct LuaTable {
    struct Fault: Error {
        let line: Int
        let reason: String
    }

    /// The member that marks a table of which a field, or the end, is missing.
    static let damageKey: String = "\0"
    static let valueLimit: Int = 2_000_000
    private static let mostFaults: Int = 20

    private(set) var root: JSON = .null
    private(set) var faults: [Fault] = []
    private var rest: Bytes
    private var line: Int = 1
    private var valueCount: Int = 0
    private var excess: String?

    init(_ text: Bytes, from source: Source) throws(Failure) {
        rest = text
        skipSpace()
        let isReturned: Bool = takeName() == "return"
        skipSpace()
        guard isReturned, rest.first?.equals("{") == true else {
            throw Failure(
                .invalid, "read \(source.name)", because: "it is not a table of settings, as KOReader writes them",
                remedy: "Shelf runs no Lua. If the file is damaged, import the `.old` one beside it.")
        }
        root = takeTable(depth: 1)
        if let excess {
            throw Failure(
                .limit, "read \(source.name)", because: "at line \(line), \(excess), the limit",
                remedy: "Check that it is the right file.")
        }
    }

    private mutating func takeTable(depth: Int) -> JSON {
        let first: Int32 = Int32(clamping: line)
        var members: [JSON.Member] = []
        var position: Int = 0
        var isDamaged: Bool = false
        _ = rest.take("{")
        if depth > SizeLimit.nesting { excess = "its tables are nested more than \(SizeLimit.nesting) deep" }
        while true {
            skipSpace()
            if rest.take("}") { break }
            if rest.take(",") || rest.take(";") { continue }
            guard !rest.isEmpty, excess == nil, faults.count < Self.mostFaults else {
                if rest.isEmpty && faults.last?.reason != Self.cutShort {
                    faults.append(Fault(line: line, reason: Self.cutShort))
                }
                isDamaged = true
                break
            }
            do throws(Fault) {
                members.append(try takeField(after: &position, depth: depth))
            } catch {
                if !rest.isEmpty { faults.append(error) }
                isDamaged = true
                skipField()
            }
        }
        return .object(members + (isDamaged ? [JSON.Member(Self.damageKey, .bool(true))] : []), line: first)
    }

    private static let cutShort: String = "the file is cut short here"

    private mutating func takeField(after position: inout Int, depth: Int) throws(Fault) -> JSON.Member {
        valueCount += 1
        if valueCount > Self.valueLimit { excess = "it has more than \(Self.valueLimit.grouped) values" }
        var key: String?
        if longBracket == nil, rest.take("[") {
            let value: JSON = try takeValue(depth: depth)
            key = value.string ?? value.int.map(String.init) ?? ""
            skipSpace()
            guard rest.take("]") else { throw notData }
            skipSpace()
            guard rest.take("=") else { throw notData }
        } else {
            let before: (Bytes, Int) = (rest, line)
            key = takeName()
            skipSpace()
            if key == nil || !rest.take("=") { (key, (rest, line)) = (nil, before) }
        }
        if key == nil { position += 1 }
        let value: JSON = try takeValue(depth: depth)
        let end: Int = line
        skipSpace()
        guard line > end || rest.first.map(",;}".utf8.contains) ?? true else { throw notData }
        return JSON.Member(key ?? String(position), value)
    }

    private mutating func takeValue(depth: Int) throws(Fault) -> JSON {
        skipSpace()
        guard let first = rest.first else { throw notData }
        if first.equals("{") { return takeTable(depth: depth + 1) }
        if first.equals("\"") || first.equals("'") { return .string(try takeQuoted()) }
        if let text = takeLongString() { return .string(text.string) }
        let word: Bytes = rest.prefix { $0.isASCIILetterOrDigit || "+-._".utf8.contains($0) }
        rest = rest.dropFirst(word.count)
        switch word.prefix(64).string {
        case "true": return .bool(true)
        case "false": return .bool(false)
        case "nil", "math.huge", "-math.huge": return .null
        case let text:
            guard let number = Int(text).map(JSON.integer) ?? Double(text).map(JSON.number) else { throw notData }
            return number
        }
    }

    private mutating func takeQuoted() throws(Fault) -> String {
        let quote: UInt8? = rest.popFirst()
        var bytes: [UInt8] = []
        while let byte = rest.first, !byte.isLineEnd {
            rest = rest.dropFirst()
            if byte == quote { return String(decoding: bytes, as: UTF8.self) }
            if byte.equals("\\") { takeEscape(into: &bytes) } else { bytes.append(byte) }
        }
        throw Fault(line: line, reason: "a text has no closing quotation mark")
    }

    private mutating func takeEscape(into bytes: inout [UInt8]) {
        if takeLineEnd() { return bytes.append(0x0A) }
        let digits: Bytes = rest.prefix(3).prefix(while: \.isDigit)
        if let value = UInt8(digits.string) {
            rest = rest.dropFirst(digits.count)
            return bytes.append(value)
        }
        guard let sign = rest.popFirst() else { return }
        if sign.equals("x"), let value = UInt8(rest.prefix(2).string, radix: 16) {
            rest = rest.dropFirst(2)
            bytes.append(value)
        } else if sign.equals("u"), let end = rest.prefix(9).firstIndex(where: { $0.equals("}") }),
            let scalar = UInt32(rest[..<end].dropFirst().string, radix: 16).flatMap(Unicode.Scalar.init)
        {
            rest = rest[(end + 1)...]
            bytes += scalar.utf8
        } else if sign.equals("z") {
            while takeLineEnd() || rest.take(" ") || rest.take("\t") {}
        } else {
            let controls: [Unicode.Scalar: UInt8] = ["a": 7, "b": 8, "t": 9, "n": 10, "v": 11, "f": 12, "r": 13]
            bytes.append(controls[Unicode.Scalar(sign)] ?? sign)
        }
    }

    /// How many `=` the `[==[` that comes next has.
    private var longBracket: Int? {
        guard rest.first?.equals("[") == true else { return nil }
        let level: Int = rest.dropFirst().prefix(16).prefix { $0.equals("=") }.count
        return rest.dropFirst(level + 1).first?.equals("[") == true ? level : nil
    }

    private mutating func takeLongString() -> Bytes? {
        guard let level = longBracket else { return nil }
        rest = rest.dropFirst(level + 2)
        _ = takeLineEnd()
        let closing: [UInt8] = Array("]\(String(repeating: "=", count: level))]".utf8)
        let start: Bytes = rest
        while !rest.isEmpty && !rest.starts(with: closing) { if !takeLineEnd() { rest = rest.dropFirst() } }
        defer { rest = rest.dropFirst(closing.count) }
        return start[..<rest.startIndex]
    }

    private mutating func takeName() -> String? {
        guard rest.first?.isDigit == false else { return nil }
        let name: Bytes = rest.prefix { $0.isASCIILetterOrDigit || $0.equals("_") }
        rest = rest.dropFirst(name.count)
        return name.nonEmpty?.string
    }

    private mutating func takeLineEnd() -> Bool {
        let hasReturn: Bool = rest.take("\r")
        guard rest.take("\n") || hasReturn else { return false }
        line += 1
        return true
    }

    private mutating func skipSpace() {
        while let byte = rest.first {
            if byte.isSpace {
                if !takeLineEnd() { rest = rest.dropFirst() }
            } else if rest.starts(with: "--".utf8) {
                rest = rest.dropFirst(2)
                if takeLongString() == nil { rest = rest.drop { !$0.isLineEnd } }
            } else {
                return
            }
        }
    }

    /// To the end of its line, or of what it has opened.
    private mutating func skipField() {
        var depth: Int = 0
        while let byte = rest.first, depth > 0 || !(byte.isLineEnd || byte.equals(",") || byte.equals("}")) {
            if byte.equals("\"") || byte.equals("'") {
                _ = try? takeQuoted()
            } else if !takeLineEnd() {
                depth += "{(".utf8.contains(byte) ? 1 : "})".utf8.contains(byte) && depth > 0 ? -1 : 0
                rest = rest.dropFirst()
            }
        }
    }

    private var notData: Fault { Fault(line: line, reason: "something stands here that is no plain value") }
}

extension JSON {
    /// The members of a Lua table that have numbers, in their order.
    var numbered: [(number: Int, value: JSON)] {
        (members ?? []).compactMap { member in Int(member.key).map { ($0, member.value) } }.sorted { $0.0 < $1.0 }
    }

    var isDamaged: Bool { members?.last?.key == LuaTable.damageKey }
}
