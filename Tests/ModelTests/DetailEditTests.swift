import Model
import Support
import Testing

@Test(arguments: [
    ("rating", "4.0", "4"), ("rating", "0", "0"), ("rating", " 3.5 ", "3.5"), ("year", "1994", "1994"),
    ("original_year", "-700", "-700"), ("finished", "2024/2/29", "2024-02-29"), ("published", "1994-3", "1994-03"),
    ("pages", "212", "212"), ("track", "03/12", "3/12"), ("series_index", ".5", "0.5"),
    ("isbn", "ISBN 978-0-306-40615-7", "9780306406157"), ("isbn", "0-8044-2957-x", "080442957X"),
    ("other_isbns", "0306406152; 9780306406157", "0306406152, 9780306406157"), ("status", "Reading", "reading"),
    ("doi", "https://doi.org/10.1000/A%2Fb", "10.1000/A/b"), ("series", "Low\n Water", "Low Water"),
    ("notes", "one\ntwo", "one\ntwo"), ("rating", "04.50", "4.5"), ("rating", "4.250", "4.25"),
    ("isbn", "ISBN-13: 978-0-306-40615-7", "9780306406157"), ("isbn", "isbn10 0306406152", "0306406152"),
    ("isbn", "ISBN 1300000007", "1300000007"), ("published", "2999", "2999"), ("series_index", "10.0", "10"),
])
func anAllowedValueIsTidied(name: String, typed: String, stored: String) throws {
    #expect(try DetailEdit(name, typed).value == stored)
}

@Test(arguments: [
    ("rating", "5.1"), ("rating", "-1"), ("rating", "nan"), ("rating", "1e0"), ("rating", "."), ("year", "19945"),
    ("year", "soon"), ("finished", "2023-02-29"), ("finished", "2024-13"), ("finished", "9/3/2024"),
    ("finished", "2024-"), ("pages", "0"), ("pages", "99999999999999999999"), ("track", "13/12"),
    ("series_index", "two"), ("isbn", "9780306406158"), ("isbn", "0306406153"), ("isbn", "X306406152"),
    ("other_isbns", "0306406152, 1"), ("doi", "10.1000"), ("status", "done"), ("finished", "2999-01-01"),
    ("date_started", "2999"), ("isbn", "0000000000"), ("rating", "4.125"), ("rating", "4.0000000000000000001"),
])
func aWrongValueIsRefusedWithWhatIsAllowed(name: String, typed: String) throws {
    let failure = #expect(throws: Failure.self) { try DetailEdit(name, typed) }
    let allowed: String = try #require(DetailRule(ofDetail: name)).allowed
    #expect(failure?.remedy.contains(allowed) == true)
}

@Test func aNameIsSpeltAsTheLibraryHasIt() throws {
    #expect(try DetailEdit.name("Date Read", among: []) == "date_read")
    #expect(try DetailEdit.name("lent_to", among: ["Lent to"]) == "Lent to")
    #expect(try DetailEdit.name("Größe", among: []) == "größe")
    for name in ["id", "favourite", "a:b", "-x", "7"] {
        #expect(throws: Failure.self) { try DetailEdit.name(name, among: []) }
    }
}
