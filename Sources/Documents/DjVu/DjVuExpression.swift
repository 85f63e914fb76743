import CDjVu
import Support

/// What djvulibre gives text, outlines and metadata as: `(line 100 40 900 80 (word 100 40 260 80 "Tides") …)`.
enum DjVuExpression {
    case number(Int)
    case symbol(String)
    case text(String)
    case list([DjVuExpression])

    /// What nests deeper than the limit is left out.
    init(_ expression: miniexp_t?, library: LazyLibrary<DjVuFunctions>, depth: Int = 0) {
        if miniexp_numberp(expression) != 0 {
            self = .number(Int(miniexp_to_int(expression)))
        } else if miniexp_symbolp(expression) != 0 {
            self = .symbol(library.miniexp_to_name(expression).map { String(cString: $0) } ?? "")
        } else if library.miniexp_stringp(expression) != 0 {
            self = .text(library.miniexp_to_str(expression).map { String(cString: $0) } ?? "")
        } else {
            var elements: [DjVuExpression] = []
            var rest = expression
            while depth < SizeLimit.nesting && miniexp_consp(rest) != 0 {
                elements.append(DjVuExpression(miniexp_car(rest), library: library, depth: depth + 1))
                rest = miniexp_cdr(rest)
            }
            self = .list(elements)
        }
    }

    var elements: [DjVuExpression] { if case .list(let elements) = self { elements } else { [] } }
    var number: Int? { if case .number(let number) = self { number } else { nil } }
    var text: String? { if case .text(let text) = self { text } else { nil } }
    var symbol: String? { if case .symbol(let name) = self { name } else { nil } }
    /// The symbol that a list begins with.
    var name: String? { elements.first?.symbol }
}
