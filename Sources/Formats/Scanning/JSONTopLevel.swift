import Support

/// The top level of a JSON text, found without parsing it, so that it works on a file's start and on a broken file.
struct JSONTopLevel {
    /// The keys of the outermost object, or of the objects in the outermost array.
    private(set) var keys: Set<String> = []
    /// The line on which each value in the outermost array begins.
    private(set) var elementLines: [Int] = []
    private(set) var deepestNesting: Int = 0
    let isArray: Bool

    init(_ text: Bytes) {
        isArray = text.first { !$0.isSpace }?.equals("[") == true
        var rest = text
        var depth: Int = 0
        var line: Int = 1
        var expectsElement: Bool = false
        var lastString: Bytes = []
        while let byte = rest.popFirst() {
            if byte.equals("\n") { line += 1 }
            if byte.isSpace { continue }
            if expectsElement && !byte.equals("]") { elementLines.append(line) }
            switch Unicode.Scalar(byte) {
            case "[", "{": depth += 1
            case "]", "}": depth -= 1
            case "\"": lastString = Self.takeString(from: &rest)
            case ":" where depth == (isArray ? 2 : 1):
                keys.insert(lastString.string)
                lastString = []
            default: break
            }
            deepestNesting = max(deepestNesting, depth)
            expectsElement = isArray && depth == 1 && (byte.equals("[") || byte.equals(","))
        }
    }

    private static func takeString(from rest: inout Bytes) -> Bytes {
        let start = rest
        while let byte = rest.popFirst() {
            if byte.equals("\"") { return start[..<(rest.startIndex - 1)] }
            if byte.equals("\\") { rest = rest.dropFirst() }
        }
        return start
    }
}
