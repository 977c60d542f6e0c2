<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<c:forEach var="item" items="${items}"><p><c:out value="${item}"/></p></c:forEach>
