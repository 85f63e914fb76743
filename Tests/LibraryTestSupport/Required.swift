/// What a helper throws when something that a test builds on did not hold.
package struct SetUpFailure: Error {
    let file: String
    let line: Int
}

package func required<Value>(_ value: Value?, file: String = #fileID, line: Int = #line) throws -> Value {
    guard let value else { throw SetUpFailure(file: file, line: line) }
    return value
}

package func required(_ condition: Bool, file: String = #fileID, line: Int = #line) throws {
    guard condition else { throw SetUpFailure(file: file, line: line) }
}
