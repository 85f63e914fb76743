import Testing

@testable import Documents

/// A form feed begins a page.
private func found(in text: String) -> [String: String] {
    let pages = text.split(separator: "\u{C}").map { $0.split(separator: "\n").map(String.init) }
    return Imprint.details(pageCount: pages.count) { pages[$0 - 1] }
}

@Test(arguments: [
    "Tides\u{C}© 2011 Ana Vell\nISBN 978-0-306-40615-7", "ISBN-13: 978‐0‑306–40615−7", "ISBN 13 978 0 306 40615 7",
    "All rights reserved.\nISBN 978-0-306-\n40615-7", "Printed in Norway\nISBN (paperback):\n9780306406157",
    "ＩＳＢＮ：９７８－０－３０６－４０６１５－７", "Copyright 2011\nISBN-10: 0-306-40615-2\nISBN-13: 978-0-306-40615-7",
    "Copyright © 2011 by Ana Vell. All rights reserved in every land. ISBN 9780306406157. Printed in Norway.",
    "Also by Ana Vell\nSalt Road\nISBN 9780140449136\u{C}© 2011\ne-ISBN 9780306406157",
    "© 2011\nOriginally published as Marées, ISBN 9780140449136\nISBN 9780306406157",
    "© 2011\nISBN 9780140449136 (set)\nISBN 9780306406157 (v. 1)",
    "Also by Ana Vell\nSalt Road\nFirst published 2004\nISBN 9780140449136\u{C}Copyright 2011\nISBN 9780306406157",
    "Also by Ana Vell\nSalt Road\nCopyright 2011 Ana Vell\nISBN 9780306406157",
    "Contents\nBibliography\n212\u{C}© 2011\nISBN 9780306406157",
    "Library of Congress Cataloging\nVell, A.\nTides / Ana Vell.\np. cm.\nISBN 978-0-306-40615-7 (alk. paper)",
])
func aBooksOwnISBNIsFound(in text: String) { #expect(found(in: text) == ["isbn": "9780306406157"]) }

@Test func aShortISBNMayEndInX() { #expect(found(in: "© 1999\nISBN 0-8044-2957-x") == ["isbn": "080442957X"]) }

@Test(arguments: [
    "Coastal Letters (2019) 12:33–45\nhttps://doi.org/10.5555/cl.2019(4)7\nThe Age of the Tide",
    "The Age of the Tide\nAna Vell\nAbstract\nTides lag.\nDOI: 10.5555/cl.2019(4)7.\nISBN 9780306406157",
    "The Age of the Tide\ndoi:10.5555/\ncl.2019(4)7", "The Age of the Tide\nhttp://dx.doi.org/10.5555/cl.\n2019(4)7",
    "Tides\nBy Ana\nCitation: Vell, A. (2019). The Age of the Tide.\nhttps://doi.org/10.5555/cl.2019%284%297",
    "Tides\nDOI 10.5555/cl.2019(4)7\nReferences\nOst T, Salt. doi:10.5555/other",
])
func aPapersOwnDOIIsFound(in text: String) { #expect(found(in: text) == ["doi": "10.5555/cl.2019(4)7"]) }

@Test(arguments: [
    "© 2011\nISBN 978-0-306-40615-8", "© 2011\n978-0-306-40615-7", "© 2011\nISBN 97803064061571", "ISBN 0-123456-78-9",
    "Tides\nReferences\nSalt Road\nISBN 9780140449136\ndoi:10.5555/other",
    "Tides\n7 References\n[1] Salt\u{C}Road\nISBN 9780140449136\ndoi:10.5555/other",
    "Also by Ana Vell\nSalt Road\nISBN 9780140449136", "Salt Road\nISBN 9780140449136\nLow Water\nISBN 9781861972712",
    "Tides\nText\nOlander, M. (1999). Salt Road. Harbour Press.\nISBN 9780140449136",
    "Tides\nText\n[3] Salt Road, 1999.\ndoi:10.5555/other", "© 2011\nI owe much to Salt Road (ISBN 9780140449136).",
    "Tides\nThe measurements can be had at\nhttps://doi.org/10.5555/other", "Tides\nErratum to: doi:10.5555/other",
    "Tides\nReferences\u{C}Ost T, Salt.\ndoi:10.5555/other",
    "Tides\nThe same was found for the salt of the\nCoast, 2015, with DOI 10.5555/other",
    "Tides\ndoi:10.5555/one\ndoi:10.5555/two", "One\u{C}Two\u{C}© 2019\ndoi:10.5555/other",
    "© 2018\nACM ISBN 978-0-306-40615-7/18/06\nhttps://doi.org/10.1145/nnnnnnn.nnnnnnn", "ISBN", "doi", "doi:10.",
    "ISBN-13", "Tides\u{C}References\nAna Vell. Salt Road. Published by Harbour, 2004. ISBN 9780140449136",
    "Tides\u{C}Bibliography\nOst, Tom. Copyright and Culture. Harbour, 2004.\nISBN 9780140449136",
    "Tides\nText\n1. Vell A, Ost T. Salt. Coastal Letters. 2011;12:45-67.\ndoi:10.5555/other",
    "Tides\nText\nMore\n1 Ana Vell, Salt and Moons, Sea Studies 12 (2011) 45. doi:10.5555/other",
])
func anotherWorksNumberIsLeft(in text: String) { #expect(found(in: text) == [:]) }

@Test func aChapterDoesNotTakeItsBooksISBN() {
    #expect(found(in: "© 2011\nISBN 9780306406157\nDOI 10.5555/978-0-306-40615-7_4").keys.sorted() == ["doi"])
}
